import "nebuta/board";
import { play, probe } from "./check.js";

Object.assign(window, { play, probe });

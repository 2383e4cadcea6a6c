"use client";

import "nebuta/board";
import { createElement, useEffect } from "react";
import { play, probe } from "../check.js";

export default function Page() {
  useEffect(() => void Object.assign(window, { play, probe }));
  return createElement("nebuta-board");
}

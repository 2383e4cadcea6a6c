import { play, probe } from "./check.js";

Promise.all([play(), probe()]).then((answers) => console.log(answers.join(", ")));

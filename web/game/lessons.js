// One turn for each thing that a newcomer must learn.

/** @import { Puzzle } from "./puzzles.js" */

/**
 * @param {string} variant @param {string} name @param {string} fen
 * @param {string} answer @param {RegExp} right Matches every right turn.
 * @param {string} task @param {string} takeaway What is said once it is solved.
 * @returns {Puzzle}
 */
const lesson = (variant, name, fen, answer, right, task, takeaway) => ({
  ...{ id: `${variant}-${name}`, variant, fen, kind: "lesson", turns: 0, answers: [answer] },
  lesson: { name, right, task, takeaway },
});

export const LESSONS = [
  lesson(
    "haneto",
    "step",
    "Mb1,Mc2/Ma2,Ma3/Me7,Mf7/Mg5,Mg6 1 -",
    "c2c3",
    /^c2[cd]3$/,
    "A piece steps along a line to the next point. Step from c2 onto a golden one.",
    "The six golden points are the centre, which decides the game.",
  ),
  lesson(
    "haneto",
    "drop",
    "Mc2,Md3/Ma2,Ma3/Me7,Mf7/Mg5,Mg6 1 -",
    "@c1",
    /^@/,
    "The star below the board is your captain. Drop it on one of its dotted points.",
    "From now on it moves like any other piece.",
  ),
  lesson(
    "haneto",
    "jump",
    "Mb1,Mc1/Mc2,Ma3/Me7,Mf7/Mg5,Mg6 1 -",
    "b1d3,done",
    /^b1d3/,
    "A piece jumps straight over others, to the first empty point. Jump from b1 into the centre.",
    "You may jump anyone's pieces, and a whole row of them at once.",
  ),
  lesson(
    "haneto",
    "relocate",
    "Mc1,Mb3/Ma2,Mc3/Me7,Mf7/Mg5,Mg6 1 -",
    "b3d3,c3c6",
    /^b3d3,c3(?!c4|e4|d5|e5)/,
    "A jumped piece may be put on any empty point. Jump Red's piece on c3, and put it out of the centre.",
    "You can also jump your own pieces, and bring them into the centre.",
  ),
  lesson(
    "haneto",
    "fill",
    "Mf3,Mc4/Mc3,Ma3/Md5,Me5/Me3,Mg6 1 -",
    "f3d3,e3e4",
    /^f3d3,e3e4$/,
    "Two golden points are empty. Fill both in one turn: jump, and then relocate.",
    "A full centre goes to the side with the most of it, whoever fills it.",
  ),
  lesson(
    "hexachess",
    "pawn",
    "Pa1,Pd5/Pe5,Pi9 1 0,0",
    "d5e5",
    /^d5e5$/,
    "The small pyramid is a pawn, and goes to any neighbour. Capture Black's pawn with it.",
    "A capture scores the pips of the piece that is taken: 1 for a pawn.",
  ),
  lesson(
    "hexachess",
    "knight",
    "Nc5,Pa1/Pd5,Ne5,Pi9 1 0,0",
    "c5e5",
    /^c5e5$/,
    "The middling pyramid is a knight. It leaps exactly two steps, over anything. Capture with it.",
    "A knight is 2 pips. It cannot take a neighbour.",
  ),
  lesson(
    "hexachess",
    "rook",
    "Ra1,Pb1/Re1,Rh8,Pi5 1 12,0",
    "a1h8",
    /^a1h8$/,
    "The large pyramid is a rook. It slides along any line, but over no piece. Capture with it.",
    "A rook is 3 pips. That makes 15, which wins the game.",
  ),
];

// The board's style sheet. It is a script, so that a bundler needs no setting for it. Within the picture, lengths are
// its own units: 100 between neighbours.

/** On a small board the names must be larger. */
const SMALL = /* CSS */ `
.cell-name {
  font-size: 27px;
}
[data-game="haneto"] .cell-name {
  font-size: 23px;
}
[data-game="hexachess"] .piece-shape {
  scale: 0.88;
  transform: translateY(-7px);
}
`;

export const STYLES = /* CSS */ `
:host {
  position: relative;
  display: flex;
  max-width: 100%;
  container-type: inline-size;
  contain-intrinsic-inline-size: 480px;
}
:host([hidden]) {
  display: none;
}
button {
  position: absolute;
  right: 0;
  bottom: 0;
  padding: 8px 14px;
  border: 0;
  border-radius: 6px;
  background: var(--nebuta-target, #14602c);
  color: #fff;
  font: 600 15px/20px system-ui, sans-serif;
  cursor: pointer;
}
[role="status"] {
  position: absolute;
  width: 1px;
  height: 1px;
  margin: 0;
  overflow: hidden;
  clip-path: inset(50%);
}

svg {
  --wood: var(--nebuta-board, light-dark(#ecd3a5, #c9ad80));
  --lines: var(--nebuta-lines, light-dark(#a9814f, #7d5f3a));
  --centre: var(--nebuta-centre, light-dark(#f7cf5c, #e3b947));
  --centre-lines: color-mix(in srgb, var(--centre) 66%, #1c0c00);
  --target: var(--nebuta-target, #14602c);
  --last-move: var(--nebuta-last-move, #9bc700);
  --last-move-lines: color-mix(in srgb, var(--last-move) 60%, #000);
  --jumped: var(--nebuta-jumped, #0b5cad);
  width: 100%;
  min-width: 0;
  font-family: system-ui, sans-serif;
  overflow: visible;
  user-select: none;
  -webkit-user-select: none;
  touch-action: manipulation;
  -webkit-touch-callout: none;
  -webkit-tap-highlight-color: transparent;
}
text {
  text-anchor: middle;
}
.background,
.marks,
.pieces,
.arrows,
.marker {
  pointer-events: none;
}

.board-edge {
  fill: var(--lines);
  stroke: var(--lines);
  stroke-width: 134;
  stroke-linejoin: round;
}
.board-face {
  fill: var(--wood);
  stroke: var(--wood);
  stroke-width: 124;
  stroke-linejoin: round;
}
.path {
  stroke: var(--lines);
  stroke-width: 3;
}
.path.central {
  stroke: var(--centre-lines);
  stroke-width: 5;
}
.crossing {
  fill: color-mix(in srgb, var(--wood), #fff 38%);
  stroke: var(--lines);
  stroke-width: 2;
}
.crossing.central {
  fill: color-mix(in srgb, var(--centre), #fff 60%);
  stroke: var(--centre-lines);
  stroke-width: 3;
}
.centre-edge {
  fill: none;
  stroke: var(--centre-lines);
  stroke-width: 9;
  stroke-linejoin: round;
}
.centre {
  fill: var(--centre);
  stroke: var(--centre);
  stroke-width: 1;
}
.start {
  fill: none;
  stroke-width: 3;
  stroke-dasharray: 5 5.47;
}
.hand {
  fill: light-dark(#f7f6f3, #8b857b);
  stroke-width: 2;
  stroke-dasharray: 5 6;
}

.edge {
  fill: none;
  stroke: var(--lines);
  stroke-width: 10;
  stroke-linejoin: round;
}
.tile.tone-0 {
  fill: color-mix(in srgb, var(--wood), var(--lines) 24%);
}
.tile.tone-1 {
  fill: color-mix(in srgb, var(--wood), #fff 18%);
}
.tile.tone-2 {
  fill: color-mix(in srgb, var(--wood), var(--lines) 48%);
}
.cell-name {
  fill: var(--nebuta-cell-names, #3d2a14);
  font-size: 18px;
  dominant-baseline: central;
}
[data-game="haneto"] .cell-name {
  font-size: 17px;
}

.last-move-from,
.last-move-to {
  fill: var(--last-move);
  fill-opacity: 0.42;
  stroke: var(--last-move-lines);
  stroke-width: 3;
}
.last-move-from {
  fill-opacity: 0.2;
  stroke-dasharray: 7 6;
}
.last-move-line {
  stroke: var(--last-move-lines);
  stroke-width: 5;
  stroke-dasharray: 0 11;
  stroke-linecap: round;
  opacity: 0.8;
}
.glow {
  color: color-mix(in srgb, var(--jumped) 24%, #f0ffff);
  fill: currentcolor;
  stroke: currentcolor;
  stroke-width: 20;
}

[data-game="hexachess"] .piece-shape {
  scale: 0.93;
}
svg .piece.lifted .piece-shape {
  scale: 1.5;
}
.halo {
  fill: var(--target);
  opacity: 0.25;
}

svg:focus,
[data-spot]:focus {
  outline: none;
}
.hit-area {
  fill: transparent;
}
.marker {
  fill: none;
}
.movable,
[data-mode="edit"] .occupied {
  cursor: grab;
}
.move-dest {
  cursor: pointer;
}
/* Among partners' pieces, those whose turn it is. */
.partners .movable:not(.selected, .jumped) .marker {
  stroke: var(--jumped);
  stroke-width: 4;
}
.move-dest .marker {
  fill: var(--target);
  opacity: 0.62;
}
[data-game="haneto"] .move-dest .marker {
  fill-opacity: 0.35;
  stroke: var(--target);
  stroke-width: 5;
  opacity: 0.9;
}
.move-dest.occupied .marker {
  fill: none;
  stroke: var(--nebuta-capture, #b3160c);
  stroke-width: 7;
  stroke-dasharray: 47.1 23.6;
  opacity: 0.85;
}
.jumped .marker {
  stroke: var(--jumped);
  stroke-width: 7;
  stroke-dasharray: 15 8.56;
}
.selected .marker {
  stroke: var(--target);
  stroke-width: 6;
  stroke-dasharray: none;
}
.selected.jumped .marker {
  stroke: var(--jumped);
  stroke-width: 9;
}
[data-spot]:focus-visible .hit-area {
  stroke: light-dark(#0b3d91, #fff);
  stroke-width: 6;
  stroke-linejoin: round;
}
@media (hover: hover) {
  .move-dest:hover .hit-area {
    fill: var(--target);
    fill-opacity: 0.2;
  }
}
@media (prefers-reduced-motion: no-preference) {
  .jumped:not(.selected) .marker {
    animation: circling 9s linear infinite;
  }
}
@keyframes circling {
  to {
    rotate: 1turn;
  }
}

.best {
  color: var(--nebuta-arrow, #0b4fa8);
}
.other {
  color: var(--nebuta-other-arrows, #3f5878);
}
.arrow {
  opacity: 0.7;
}
.arrow.best {
  opacity: 0.82;
}
.arrow line {
  stroke: currentcolor;
}
.arrow polygon,
.rank circle {
  fill: currentcolor;
}
.rank text {
  fill: #fff;
  font-size: 19px;
  font-weight: 700;
  dominant-baseline: central;
}

@container (width < 480px) {${SMALL}}
@media (height < 500px) {${SMALL}}
`;

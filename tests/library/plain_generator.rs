//! Move generation for random definitions, against a generator that shares nothing with the library's:
//! it walks cube coordinates, and knows a position only by its FEN.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use nebuta::rules::{Action, GameState, Variant, Variants};

/// Three coordinates that add up to 0.
type Point = [i32; 3];

/// In their order round a cell.
const COMPASS: [Point; 6] = [[1, 0, -1], [1, -1, 0], [0, -1, 1], [-1, 0, 1], [-1, 1, 0], [0, 1, -1]];

fn name([file, rank, _]: Point) -> String {
    format!("{}{}", char::from(b'a' + file as u8), 1 - rank)
}

fn point(name: &str) -> Point {
    let (file, rank) = (i32::from(name.as_bytes()[0] - b'a'), name[1..].parse::<i32>().unwrap() - 1);
    [file, -rank, rank - file]
}

fn names(points: &[Point]) -> String {
    points.iter().map(|&point| name(point)).collect::<Vec<_>>().join(" ")
}

fn plus(from: Point, times: i32, step: Point) -> Point {
    [0, 1, 2].map(|axis| from[axis] + times * step[axis])
}

fn vectors(shapes: &[[i32; 2]]) -> Vec<Point> {
    let mut all = Vec::new();
    for (&[a, b], line) in shapes.iter().flat_map(|shape| (0..6).map(move |line| (shape, line))) {
        all.extend([1, 5].map(|turn| plus(plus([0; 3], a, COMPASS[line]), b, COMPASS[(line + turn) % 6])));
    }
    all
}

struct Kind {
    leaps: Vec<[i32; 2]>,
    slides: Vec<[i32; 2]>,
    range: i32,
    pips: u32,
}

#[derive(Default)]
struct Plain {
    cells: Vec<Point>,
    bridged: Vec<Point>,
    /// For each team; none in Hexachess.
    drops: Vec<Vec<Point>>,
    kinds: BTreeMap<char, Kind>,
    players: usize,
}

struct Fen {
    /// The team and the letter on each cell.
    pieces: BTreeMap<Point, (usize, char)>,
    mover: usize,
    third: Vec<String>,
}

fn read(fen: &str) -> Fen {
    let fields: Vec<&str> = fen.split(' ').collect();
    let items = |list: &str| list.split(',').filter(|&item| item != "-").map(String::from).collect::<Vec<_>>();
    let mut pieces = BTreeMap::new();
    for (team, list) in fields[0].split('/').enumerate() {
        pieces.extend(items(list).iter().map(|item| (point(&item[1..]), (team, char::from(item.as_bytes()[0])))));
    }
    Fen { pieces, mover: fields[1].parse::<usize>().unwrap() - 1, third: items(fields[2]) }
}

impl Plain {
    fn hexachess_targets(&self, fen: &Fen, from: Point) -> Vec<Point> {
        let kind = &self.kinds[&fen.pieces[&from].1];
        let mut targets: Vec<Point> = vectors(&kind.leaps).into_iter().map(|leap| plus(from, 1, leap)).collect();
        for slide in vectors(&kind.slides) {
            for times in 1.. {
                let to = plus(from, times, slide);
                targets.push(to);
                if times == kind.range || !self.cells.contains(&to) || fen.pieces.contains_key(&to) {
                    break;
                }
            }
        }
        targets.retain(|to| self.cells.contains(to) && fen.pieces.get(to).is_none_or(|piece| piece.0 != fen.mover));
        targets
    }

    /// Where a Haneto piece can go, each with the pieces that it would pass.
    fn haneto_targets(&self, fen: &Fen, from: Point) -> BTreeMap<Point, BTreeSet<String>> {
        let mut targets = BTreeMap::new();
        for step in COMPASS {
            let (mut to, mut passed) = (plus(from, 1, step), BTreeSet::new());
            while fen.pieces.contains_key(&to) || self.bridged.contains(&to) {
                passed.extend(fen.pieces.contains_key(&to).then(|| name(to)));
                to = plus(to, 1, step);
            }
            targets.extend(self.cells.contains(&to).then_some((to, passed)));
        }
        targets
    }

    fn dropping_team(&self, fen: &Fen, to: Point) -> Option<usize> {
        let has_captain = |team| !fen.pieces.values().any(|&piece| piece == (team, 'C'));
        (0..self.drops.len())
            .find(|&team| team % self.players == fen.mover && has_captain(team) && self.drops[team].contains(&to))
    }

    fn actions(&self, fen: &Fen) -> BTreeSet<String> {
        let empty = || self.cells.iter().copied().filter(|cell| !fen.pieces.contains_key(cell));
        if self.kinds.is_empty() && !fen.third.is_empty() {
            let relocations = fen.third.iter().flat_map(|from| empty().map(move |to| format!("{from}{}", name(to))));
            return relocations.chain(["done".into()]).collect();
        }
        let drops = empty().filter(|&to| self.dropping_team(fen, to).is_some());
        let mut actions: BTreeSet<String> = drops.map(|to| format!("@{}", name(to))).collect();
        for (&from, _) in fen.pieces.iter().filter(|(_, piece)| piece.0 % self.players == fen.mover) {
            let targets = if self.kinds.is_empty() {
                self.haneto_targets(fen, from).into_keys().collect()
            } else {
                self.hexachess_targets(fen, from)
            };
            actions.extend(targets.into_iter().map(|to| name(from) + &name(to)));
        }
        if actions.is_empty() { BTreeSet::from(["pass".into()]) } else { actions }
    }

    /// What follows from the movement: whose captain entered, who was jumped, what was scored.
    fn check_effect(&self, before: &Fen, action: Action, after: &Fen) {
        match action {
            Action::Drop(cell) => {
                let to = point(&cell.to_string());
                assert_eq!(after.pieces[&to], (self.dropping_team(before, to).unwrap(), 'C'));
            }
            Action::Move { to, .. } if !self.kinds.is_empty() => {
                let scored = before.pieces.get(&point(&to.to_string())).map_or(0, |piece| self.kinds[&piece.1].pips);
                let pips = |fen: &Fen| fen.third[before.mover].parse::<u32>().unwrap();
                assert_eq!(pips(after), pips(before) + scored);
            }
            Action::Move { from, to } if before.third.is_empty() => {
                let passed = &self.haneto_targets(before, point(&from.to_string()))[&point(&to.to_string())];
                assert_eq!(&BTreeSet::from_iter(after.third.iter().cloned()), passed);
            }
            _ => {}
        }
    }
}

/// The cells of a hexagon in random order: those that the board has, and those that it lacks.
fn random_board(rng: &mut Rng, side: i32) -> (Vec<Point>, Vec<Point>) {
    let square = (0..2 * side - 1).flat_map(|file| (0..2 * side - 1).map(move |rank| [file, -rank, rank - file]));
    let mut cells: Vec<Point> = square.filter(|point| point[2].abs() < side).collect();
    rng.shuffle(&mut cells);
    let missing = cells.split_off(cells.len() - rng.usize(..=cells.len() / 3));
    (cells, missing)
}

fn random_haneto(rng: &mut Rng) -> (Plain, String) {
    let side = rng.i32(3..=4);
    let (cells, missing) = random_board(rng, side);
    let teams = rng.usize(2..=6.min((cells.len() - 1) / 3));
    let bridged: Vec<Point> = missing.iter().copied().filter(|_| rng.u8(..3) > 0).collect();
    let (mut drops, mut seats) = (Vec::new(), String::new());
    for start in cells.chunks(2).take(teams) {
        let count = rng.usize(..8);
        let own = rng.choose_multiple(cells.iter().copied(), count);
        let key = if own.is_empty() { String::new() } else { format!(", drop = '{}'", names(&own)) };
        seats += &format!("{{ cells = '{}'{key} }},", names(start));
        drops.push(if own.is_empty() { start.to_vec() } else { own });
    }
    let players = rng.usize(2..=teams);
    let toml = format!(
        "game = 'haneto'\nboard_side = {side}\nmissing = '{}'\nbridged = '{}'\ncentre = '{}'\nseats = [{seats}]\n\
         players = {players}\n",
        names(&missing),
        names(&bridged),
        names(&cells[cells.len() - rng.usize(2..=6)..]),
    );
    (Plain { cells, bridged, drops, players, ..Plain::default() }, toml)
}

fn random_shapes(rng: &mut Rng) -> Vec<[i32; 2]> {
    let longest = [1, 1, 2, 2, 3, 5, 10][rng.usize(..7)];
    let shape = |rng: &mut Rng| {
        let length = rng.i32(1..=longest);
        let along = rng.i32(0..=length);
        [along, length - along]
    };
    (0..rng.u8(..3)).map(|_| shape(rng)).collect()
}

fn random_hexachess(rng: &mut Rng) -> (Plain, String) {
    let (side, players) = (rng.i32(3..=6), rng.usize(2..=3));
    let (cells, missing) = random_board(rng, side);
    let mut toml = format!("game = 'hexachess'\nboard_side = {side}\nmissing = '{}'\n", names(&missing));
    toml += &format!("pips_to_win = {}\nseats = [", rng.u8(5..60));
    for start in cells.chunks(rng.usize(1..=9.min(cells.len() / 3))).take(players) {
        let pieces: Vec<_> =
            start.iter().map(|&at| format!("{}{}", ["P", "N", "R"][rng.usize(..3)], name(at))).collect();
        toml += &format!("{{ pieces = {pieces:?} }},");
    }
    toml += "]\n";
    let kinds = [('P', "pawn"), ('N', "knight"), ('R', "rook")].map(|(letter, key)| {
        let (leaps, slides, range, pips) = (random_shapes(rng), random_shapes(rng), rng.i32(0..5), rng.u32(1..=9));
        toml += &format!("{key} = {{ leaps = {leaps:?}, slides = {slides:?}, range = {range}, pips = {pips} }}\n");
        (letter, Kind { leaps, slides, range, pips })
    });
    (Plain { cells, kinds: kinds.into(), players, ..Plain::default() }, toml)
}

fn loaded(toml: &str) -> Variant {
    let mut variants = Variants::built_in().clone();
    variants.load("random.toml", toml).unwrap_or_else(|error| panic!("{error}\n{toml}"));
    variants.get("random").unwrap().clone()
}

fn compare(random_definition: fn(&mut Rng) -> (Plain, String)) {
    let (mut positions, mut wins) = (0, 0);
    for seed in 0..200 {
        let mut rng = Rng::with_seed(seed);
        let (plain, toml) = random_definition(&mut rng);
        let variant = loaded(&format!("[random]\n{toml}"));
        assert_eq!(loaded(&variant.to_toml()), variant);
        let mut game = GameState::new(&variant);
        for _ in 0..60 {
            let (legal, fen) = (game.legal_actions(), game.fen());
            let Some(&action) = rng.choice(&legal) else { break };
            let (before, listed) = (read(&fen), Vec::from_iter(legal.iter().map(Action::to_string)));
            assert_eq!(listed, Vec::from_iter(plain.actions(&before)), "{toml}{fen}");
            let [from, to] = [(); 2].map(|()| *rng.choice(variant.cells()).unwrap());
            for any in [Action::Move { from, to }, Action::Drop(to)] {
                assert_eq!(game.clone().play(&[any]).is_ok(), legal.contains(&any), "{toml}{fen} {any}");
            }
            // The last action of a perft is counted, not listed.
            let mut counted = 0;
            game.perft(2, |first, count| counted += if first == action { count } else { 0 });
            let (side, can_win) = (game.side(), game.winning_turn().is_some());
            game.play(&[action]).unwrap();
            let after = read(&game.fen());
            plain.check_effect(&before, action, &after);
            match game.outcome().and_then(|outcome| outcome.winner) {
                Some(winner) => {
                    assert!(winner != side || can_win, "{toml}{fen} {action}");
                    wins += 1;
                }
                None => assert_eq!(counted, plain.actions(&after).len() as u128, "{toml}{fen} {action}"),
            }
            positions += 1;
        }
    }
    assert!(positions > 4000 && wins > 10, "{positions} {wins}");
}

#[test]
fn haneto_with_random_bridges_and_drops_has_the_plain_generators_moves() {
    compare(random_haneto);
}

#[test]
fn hexachess_with_random_pieces_has_the_plain_generators_moves() {
    compare(random_hexachess);
}

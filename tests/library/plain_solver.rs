//! The solver against a plain one, which knows every position by its FEN and every turn from the move generator.

use std::collections::{HashMap, HashSet};

use nebuta::protocol::{Board, BoardTeam};
use nebuta::rules::{Game, GameState, Haneto, PieceKind, Position, Variant, Variants};
use nebuta::tables::{Scope, Solver, Table, Value};

pub fn small_board(name: &str) -> Variant {
    let mut variants = Variants::built_in().clone();
    variants.load("small_boards.toml", include_str!("../data/small_boards.toml")).unwrap();
    variants.get(name).unwrap().clone()
}

pub fn solved(variant: &Variant, scope: Scope) -> Table {
    let folder = tempfile::tempdir().unwrap();
    Solver::new(variant, scope).unwrap().run(&folder.path().join("table"), &mut |_| {}).unwrap();
    Table::open(&folder.path().join("table")).unwrap()
}

/// Each player's cells, the captains on the board, and the mover.
type Likeness = ([u64; 2], u8, usize);

fn likeness(game: &Haneto, position: &Position<Haneto>) -> Likeness {
    let (mut cells, mut captains) = ([0; 2], 0);
    game.for_each_piece(position, |piece| {
        cells[piece.team.index() % 2] |= 1 << (8 * piece.cell.rank() + piece.cell.file());
        captains |= u8::from(piece.kind == PieceKind::Captain) << piece.team.index();
    });
    (cells, captains, position.player().index())
}

fn fens(variant: &Variant, scope: Scope) -> Vec<String> {
    let (teams, mut fens) = (GameState::new(variant).pieces().len() / 2, Vec::new());
    let board = Board::of(variant);
    let is_in_scope = |captains: &usize| {
        let may_be = |(team, seat): (usize, &BoardTeam)| match captains >> team & 1 == 1 {
            true => !seat.drop.is_empty(),
            false => scope == Scope::All,
        };
        board.teams.iter().enumerate().all(may_be)
    };
    for captains in (0..1 << teams).filter(is_in_scope) {
        let letters = |team: usize| &["M", "M", "C"][..2 + (captains >> team & 1)];
        let sets = |player| {
            let count: usize = (player..teams).step_by(2).map(|team| letters(team).len()).sum();
            (0_u32..1 << variant.cells().len()).filter(|set| set.count_ones() as usize == count).collect::<Vec<_>>()
        };
        let seconds = sets(1);
        for first in sets(0) {
            for &second in seconds.iter().filter(|&second| first & second == 0) {
                let mut cells =
                    [first, second].map(|set| (0..).zip(variant.cells()).filter(move |(bit, _)| set >> bit & 1 == 1));
                let team = |team: usize| {
                    letters(team)
                        .iter()
                        .zip(&mut cells[team % 2])
                        .map(|(letter, (_, cell))| format!("{letter}{cell}"))
                        .collect::<Vec<_>>()
                        .join(",")
                };
                let pieces = (0..teams).map(team).collect::<Vec<_>>().join("/");
                fens.extend([1, 2].map(|mover| format!("{pieces} {mover} -")));
            }
        }
    }
    fens
}

fn add_ends(game: &Haneto, position: &Position<Haneto>, seen: &mut HashSet<u64>, ends: &mut Vec<Likeness>) {
    game.for_each_move(position, |legal| match game.play_unchecked(position, legal) {
        next if !game.is_mid_turn(&next) => ends.push(likeness(game, &next)),
        next if seen.insert(next.key()) => add_ends(game, &next, seen, ends),
        _ => {}
    });
}

fn plain_values(game: &Haneto, positions: &[Position<Haneto>]) -> Vec<Value> {
    let places: HashMap<_, _> = positions.iter().map(|position| likeness(game, position)).zip(0..).collect();
    let children = |position| {
        let mut ends = Vec::new();
        add_ends(game, position, &mut HashSet::new(), &mut ends);
        ends.sort_unstable();
        ends.dedup();
        ends.iter().map(|end| places[end]).collect::<Vec<usize>>()
    };
    let children: Vec<_> = positions.iter().map(children).collect();
    let at_once = |position: &Position<Haneto>| match game.winner(position) {
        Some(side) if side.index() == position.player().index() => Value::Win(0),
        Some(_) => Value::Loss(0),
        None => Value::Draw,
    };
    let mut values: Vec<_> = positions.iter().map(at_once).collect();
    for turns in 1.. {
        let judge = |(&value, children): (&Value, &Vec<usize>)| match value {
            Value::Draw if children.iter().any(|&child| matches!(values[child], Value::Loss(_))) => Value::Win(turns),
            Value::Draw if children.iter().all(|&child| matches!(values[child], Value::Win(_))) => Value::Loss(turns),
            _ => value,
        };
        let next: Vec<_> = values.iter().zip(&children).map(judge).collect();
        if std::mem::replace(&mut values, next) == values {
            break;
        }
    }
    values
}

/// Returns the values that occur.
fn compare(name: &str, scope: Scope) -> HashMap<Value, u64> {
    let variant = small_board(name);
    let (table, mut counts) = (solved(&variant, scope), HashMap::new());
    let games: Vec<_> = fens(&variant, scope).iter().map(|fen| GameState::from_fen(&variant, fen).unwrap()).collect();
    let positions: Vec<_> = games.iter().map(|game| game.position().unwrap()).collect();
    for (game, value) in games.iter().zip(plain_values(&Haneto::of(&variant).unwrap(), &positions)) {
        assert_eq!(table.value(game).unwrap(), Some(value), "{name}: {}", game.fen());
        *counts.entry(value).or_default() += 1;
    }
    let tallies = table.tallies().iter().filter(|tally| tally.positions > 0);
    assert_eq!(tallies.map(|tally| (tally.value, tally.positions)).collect::<HashMap<_, _>>(), counts, "{name}");
    counts
}

#[test]
fn with_a_team_each_the_solvers_agree() {
    for name in ["strip", "lopsided", "wedge"] {
        assert!(compare(name, Scope::All).len() > 6, "{name} is too easy");
    }
}

#[test]
fn every_symmetry_of_the_board_is_used() {
    // Of the 120 ways to put three pieces on the wedge, 25 differ by more than a turn or a reflection.
    assert_eq!(solved(&small_board("wedge"), Scope::CaptainsInPlay).entries(), 25 * 35);
    let haneto = Solver::new(Variants::built_in().get("haneto").unwrap(), Scope::CaptainsInPlay).unwrap();
    assert_eq!(haneto.entries(), 593_775 * 134_596 / 12);
}

#[test]
fn with_two_teams_the_solvers_agree_and_a_player_can_be_forced_to_complete_the_rivals_win() {
    assert!(compare("crowded", Scope::All).contains_key(&Value::Loss(1)));
    compare("pairs", Scope::All);
    compare("short-handed", Scope::All);
    compare("star", Scope::CaptainsInPlay);
}

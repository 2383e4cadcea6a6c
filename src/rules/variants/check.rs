//! Judges a variant's settings together and turns them into a definition.

use std::ops::RangeInclusive;

use super::settings::{SeatSettings, Section, Settings};
use super::values::{Mistake, Placed, WordList};
use crate::hex::{Cell, CellSet};
use crate::rules::definition::Seat;
use crate::rules::game::MAX_COUNT;
use crate::rules::hexachess::{KINDS, MAX_PLAYERS};
use crate::rules::movement::WIDEST;
use crate::rules::{Definition, DrawRules, GameRules, MAX_MOVES, MAX_SIDES, Movement, PieceKind};
use crate::text::quoted;

/// The limits and defaults that differ between the games.
struct GameLimits {
    name: &'static str,
    largest_side: i64,
    most_seats: usize,
    pieces_a_seat: RangeInclusive<usize>,
    seat_rule: &'static str,
    quiet_turns_a_player: i64,
    foreign_keys: &'static [&'static str],
}

const HANETO: GameLimits = GameLimits {
    name: "haneto",
    largest_side: 4,
    most_seats: MAX_SIDES,
    pieces_a_seat: 2..=2,
    seat_rule: "a Haneto seat needs 'cells': the two starting cells of its members",
    quiet_turns_a_player: 100,
    foreign_keys: &["pips_to_win", "pawn", "knight", "rook"],
};

const HEXACHESS: GameLimits = GameLimits {
    name: "hexachess",
    largest_side: 6,
    most_seats: MAX_PLAYERS,
    pieces_a_seat: 1..=15,
    seat_rule: "a Hexachess seat needs 'pieces': 1 to 15 pawns, knights and rooks",
    quiet_turns_a_player: 50,
    foreign_keys: &["centre", "centre_to_win", "bridged", "corrects_board"],
};

const MAX_PIPS: i64 = 30;
/// Above the pips of 30 pieces, and far below where scores overflow.
const MAX_PIPS_TO_WIN: i64 = 1000;
const COLOURS: [&str; MAX_SIDES] = ["black", "red", "blue", "green", "orange", "purple"];

struct Checker<'a> {
    section: &'a Section,
    settings: &'a Settings,
}

pub(super) fn definition(section: &Section, settings: &Settings) -> Result<Definition, Mistake> {
    Checker { section, settings }.definition()
}

impl Checker<'_> {
    /// An inherited value may come from another file, so its mistake is shown at the heading.
    fn mistake<T>(&self, key: &str, at: &Placed<T>, cause: &str) -> Mistake {
        if self.section.settings.gives(key) {
            at.mistake(format!("{key}: {cause}"))
        } else {
            self.at_heading(&format!("inherits {key} from its base and must set it anew: {cause}"))
        }
    }

    fn at_heading(&self, cause: &str) -> Mistake {
        Mistake { offset: self.section.offset, cause: format!("{} {cause}", quoted(&self.section.name)) }
    }

    fn required<'v, T>(&self, key: &str, value: &'v Option<T>) -> Result<&'v T, Mistake> {
        value.as_ref().ok_or_else(|| self.at_heading(&format!("needs the key '{key}', or a 'base' that has it")))
    }

    fn in_range(&self, key: &str, number: &Placed<i64>, range: RangeInclusive<i64>) -> Result<i64, Mistake> {
        if range.contains(&number.value) {
            return Ok(number.value);
        }
        let cause = format!("{} is past the limits, {} to {}", number.value, range.start(), range.end());
        Err(self.mistake(key, number, &cause))
    }

    fn optional(
        &self,
        key: &str,
        number: &Option<Placed<i64>>,
        range: RangeInclusive<i64>,
        default: i64,
    ) -> Result<i64, Mistake> {
        number.as_ref().map_or(Ok(default), |number| self.in_range(key, number, range))
    }

    /// Adds `cell` to `used`, if it is on `board` and not yet there.
    fn claim<T>(
        &self,
        key: &str,
        at: &Placed<T>,
        cell: Cell,
        board: &[Cell],
        used: &mut Vec<Cell>,
    ) -> Result<(), Mistake> {
        if !board.contains(&cell) {
            return Err(self.mistake(key, at, &format!("the cell {cell} is off the board")));
        }
        if used.contains(&cell) {
            return Err(self.mistake(key, at, &format!("the cell {cell} is used twice")));
        }
        used.push(cell);
        Ok(())
    }

    fn cells(&self, key: &str, list: &Placed<WordList<Cell>>, board: &[Cell]) -> Result<Vec<Cell>, Mistake> {
        let mut cells = Vec::new();
        for cell in list.words() {
            self.claim(key, &cell, cell.value, board, &mut cells)?;
        }
        cells.sort_unstable();
        Ok(cells)
    }

    fn limits(&self) -> Result<&'static GameLimits, Mistake> {
        let game = self.required("game", &self.settings.game)?;
        let limits = [&HANETO, &HEXACHESS].into_iter().find(|limits| limits.name.eq_ignore_ascii_case(&game.value));
        let limits = limits.ok_or_else(|| {
            self.mistake("game", game, &format!("{} is neither haneto nor hexachess", quoted(&game.value)))
        })?;
        let foreign = limits.foreign_keys.iter().find_map(|key| Some((key, self.settings.offset_of(key)?)));
        let Some((key, offset)) = foreign else { return Ok(limits) };
        let at = Placed { value: (), offset };
        Err(self.mistake(key, &at, &format!("this is no key of a {} variant", limits.name)))
    }

    fn movements(&self) -> Result<[Movement; 3], Mistake> {
        let mut movements = Movement::USUAL;
        for ((movement, piece), kind) in movements.iter_mut().zip(self.settings.pieces()).zip(KINDS) {
            let Some(piece) = piece else { continue };
            let number = |key, number, range, usual: u8| {
                Ok(self.optional(&format!("{}.{key}", kind.name()), number, range, usual.into())? as u8)
            };
            *movement = Movement {
                leaps: piece.leaps.as_ref().map_or(movement.leaps, |list| list.value.shapes()),
                slides: piece.slides.as_ref().map_or(movement.slides, |list| list.value.shapes()),
                range: number("range", &piece.range, 0..=WIDEST.into(), movement.range)?,
                pips: number("pips", &piece.pips, 1..=MAX_PIPS, movement.pips)?,
            };
        }
        Ok(movements)
    }

    fn bridged(&self, board_side: u8, board: &[Cell]) -> Result<Vec<Cell>, Mistake> {
        let Some(list) = &self.settings.bridged else { return Ok(Vec::new()) };
        if let Some(cell) = list.words().find(|cell| board.contains(&cell.value)) {
            let cause = format!("the cell {} is on the board, and only a missing one can be bridged", cell.value);
            return Err(self.mistake("bridged", &cell, &cause));
        }
        self.cells("bridged", list, &Vec::from_iter(Cell::hexagon(board_side)))
    }

    fn game_rules(&self, limits: &GameLimits, board_side: u8, board: &[Cell]) -> Result<GameRules, Mistake> {
        if limits.name == HEXACHESS.name {
            let pips = self.required("pips_to_win", &self.settings.pips_to_win)?;
            return Ok(GameRules::Hexachess {
                pips_to_win: self.in_range("pips_to_win", pips, 1..=MAX_PIPS_TO_WIN)? as u32,
                movements: self.movements()?,
            });
        }
        let list = self.required("centre", &self.settings.centre)?;
        let centre = self.cells("centre", list, board)?;
        if centre.is_empty() {
            return Err(self.mistake("centre", list, "it needs at least one cell"));
        }
        let centre_to_win =
            self.optional("centre_to_win", &self.settings.centre_to_win, 0..=centre.len() as i64, 0)? as u32;
        Ok(GameRules::Haneto { centre, centre_to_win, bridged: self.bridged(board_side, board)? })
    }

    fn seats(&self, limits: &GameLimits, definition: &Definition) -> Result<Vec<Seat>, Mistake> {
        let list = self.required("seats", &self.settings.seats)?;
        if !(2..=limits.most_seats).contains(&list.value.len()) {
            let cause = format!("there are {}, and {} takes 2 to {}", list.value.len(), limits.name, limits.most_seats);
            return Err(self.mistake("seats", list, &cause));
        }
        let mut used = Vec::new();
        let mut seats = Vec::new();
        for (seat, default_colour) in list.value.iter().zip(COLOURS) {
            let (SeatSettings { name, colour, drop, .. }, pieces) = (&seat.value, seat.value.pieces());
            let can_start = |kind| definition.piece_kinds().contains(&kind) && kind != PieceKind::Captain;
            if !limits.pieces_a_seat.contains(&pieces.len()) || !pieces.iter().all(|piece| can_start(piece.value.1)) {
                return Err(self.mistake("seats", seat, limits.seat_rule));
            }
            for piece in &pieces {
                self.claim("seats", piece, piece.value.0, &definition.cells, &mut used)?;
            }
            let mut pieces: Vec<_> = pieces.iter().map(|piece| piece.value).collect();
            pieces.sort_unstable();
            let drop = match (drop, limits.name == HANETO.name) {
                (Some(list), true) => self.cells("seats", list, &definition.cells)?,
                (None, true) => pieces.iter().map(|&(cell, _)| cell).collect(),
                (Some(list), false) => return Err(self.mistake("seats", list, "a Hexachess seat has nothing to drop")),
                (None, false) => Vec::new(),
            };
            let colour = colour.as_deref().unwrap_or(default_colour);
            seats.push(Seat { name: name.as_deref().unwrap_or(colour).into(), colour: colour.into(), pieces, drop });
        }
        Ok(seats)
    }

    fn seats_in_use(&self, seats: usize) -> Result<Vec<usize>, Mistake> {
        const KEY: &str = "seats_in_use";
        let Some(list) = &self.settings.seats_in_use else { return Ok((0..seats).collect()) };
        let mut in_use = Vec::new();
        for number in list.value.iter() {
            let seat = self.in_range(KEY, number, 1..=seats as i64)? as usize - 1;
            if in_use.contains(&seat) {
                return Err(self.mistake(KEY, number, &format!("seat {} is named twice", number.value)));
            }
            in_use.push(seat);
        }
        if in_use.len() < 2 {
            return Err(self.mistake(KEY, list, "a game needs at least two seats"));
        }
        Ok(in_use)
    }

    fn draws(&self, default_quiet_limit: i64) -> Result<DrawRules, Mistake> {
        let count = |key, number, default| Ok(self.optional(key, number, 0..=MAX_COUNT.into(), default)? as u32);
        if let Some(once) = self.settings.repetitions.as_ref().filter(|repetitions| repetitions.value == 1) {
            let cause = "1 would draw every game at its start; 0 turns the rule off";
            return Err(self.mistake("repetitions", once, cause));
        }
        Ok(DrawRules {
            quiet_limit: count("quiet_limit", &self.settings.quiet_limit, default_quiet_limit)?,
            repetitions: count("repetitions", &self.settings.repetitions, 3)?,
        })
    }

    fn bound_moves(&self, definition: &Definition) -> Result<(), Mistake> {
        let GameRules::Hexachess { movements, .. } = definition.game else { return Ok(()) };
        // Fifteen usual rooks have 450 at most.
        if movements == Movement::USUAL {
            return Ok(());
        }
        let most = movements.map(|movement| movement.most_moves(u128::of(definition.cells.iter().copied())) as usize);
        for (team, _) in definition.teams() {
            let count = |kind| definition.full_set(team).filter(|&other| other == kind).count();
            let moves: usize = KINDS.into_iter().zip(most).map(|(kind, most)| count(kind) * most).sum();
            if moves > MAX_MOVES {
                let cause = format!(
                    "gives team {team} up to {moves} moves, with each piece on its best cell, and the limit is {MAX_MOVES}"
                );
                return Err(self.at_heading(&cause));
            }
        }
        Ok(())
    }

    fn definition(&self) -> Result<Definition, Mistake> {
        let (limits, settings) = (self.limits()?, self.settings);
        let board_side =
            self.in_range("board_side", self.required("board_side", &settings.board_side)?, 2..=limits.largest_side)?
                as u8;
        let mut cells: Vec<Cell> = Cell::hexagon(board_side).collect();
        if let Some(missing) = &settings.missing {
            let missing = self.cells("missing", missing, &cells)?;
            cells.retain(|cell| !missing.contains(cell));
        }
        let mut definition = Definition {
            game: self.game_rules(limits, board_side, &cells)?,
            board_side,
            cells,
            seats: Vec::new(),
            seats_in_use: Vec::new(),
            players: 0,
            sides: 0,
            draws: DrawRules { quiet_limit: 0, repetitions: 0 },
        };
        definition.seats = self.seats(limits, &definition)?;
        definition.seats_in_use = self.seats_in_use(definition.seats.len())?;
        let teams = definition.seats_in_use.len() as i64;
        // A Hexachess player is one team and one side.
        let fewest = if limits.name == HEXACHESS.name { teams } else { 2 };
        let players = self.optional("players", &settings.players, fewest..=teams, teams)?;
        definition.players = players as u8;
        definition.sides = self.optional("sides", &settings.sides, fewest..=players, players)? as u8;
        definition.draws = self.draws(limits.quiet_turns_a_player * players)?;
        self.bound_moves(&definition)?;
        Ok(definition)
    }
}

//! A Haneto variant in the form that move generation reads.

use crate::hex::{CellSet, Direction};
use crate::rules::keys::{KEYS, Keys};
use crate::rules::{Definition, MAX_SIDES, Player, Side, Team};

pub(crate) struct Tables {
    pub definition: Definition,
    pub cells: u64,
    pub bridged: u64,
    pub centre: u64,
    pub centre_to_win: u32,
    /// The cells by their steps from the centre: none, one, and more.
    pub rings: [u64; 3],
    pub side_of_player: [Side; MAX_SIDES],
    /// For each player and team, all ones if the team is that player's.
    pub(super) teams_of_player: [[u64; MAX_SIDES]; MAX_SIDES],
    /// The same for each side.
    pub(super) teams_of_side: [[u64; MAX_SIDES]; MAX_SIDES],
    /// For each player, a bit for each of that player's teams.
    pub(super) team_bits: [u8; MAX_SIDES],
    /// For each cell, a bit for each team whose captain may enter there.
    pub(super) teams_entering: [u8; 64],
    /// For each set of teams, the cells on which their captains may enter.
    pub(super) homes_of_teams: [u64; 1 << MAX_SIDES],
    pub(super) keys: &'static Keys,
    neighbours: [u64; 64],
    between: Box<[[u64; 64]; 64]>,
}

impl Tables {
    pub fn new(definition: Definition, centre_to_win: u32) -> Self {
        let cells = u64::of(definition.cells.iter().copied());
        let centre = u64::of(definition.centre().iter().copied());
        let middle = u64::of(centre.cells().flat_map(|cell| definition.neighbours(cell))) & !centre;
        let teams_of_each = |owner_of: &dyn Fn(Player) -> usize| {
            let owns = |owner, team| owner_of(definition.player_of(Team(team as u8))) == owner;
            std::array::from_fn(|owner| std::array::from_fn(|team| if owns(owner, team) { u64::MAX } else { 0 }))
        };
        let mut tables = Self {
            cells,
            bridged: u64::of(definition.bridged().iter().copied()),
            centre,
            centre_to_win,
            rings: [centre, middle, cells & !centre & !middle],
            side_of_player: std::array::from_fn(|player| definition.side_of(Player(player as u8))),
            teams_of_player: teams_of_each(&|player| player.index()),
            teams_of_side: teams_of_each(&|player| definition.side_of(player).index()),
            team_bits: [0; MAX_SIDES],
            teams_entering: [0; 64],
            homes_of_teams: [0; 1 << MAX_SIDES],
            keys: &KEYS,
            neighbours: [0; 64],
            between: Box::new([[0; 64]; 64]),
            definition: definition.clone(),
        };
        for (team, seat) in definition.teams() {
            tables.add_team(team, u64::of(seat.drop.iter().copied()));
        }
        for from in cells.indices() {
            tables.neighbours[usize::from(from)] = u64::of(definition.neighbours(u64::cell_at(from)));
            for direction in Direction::ALL {
                let mut passed = 0;
                for to in definition.line(u64::cell_at(from), direction).filter_map(u64::index_of) {
                    tables.between[usize::from(from)][usize::from(to)] = passed;
                    passed |= u64::single(to);
                }
            }
        }
        tables
    }

    fn add_team(&mut self, team: Team, home: u64) {
        for index in home.indices() {
            self.teams_entering[usize::from(index)] |= 1 << team.0;
        }
        self.team_bits[self.definition.player_of(team).index()] |= 1 << team.0;
        for (teams, homes) in self.homes_of_teams.iter_mut().enumerate() {
            *homes |= if teams >> team.0 & 1 != 0 { home } else { 0 };
        }
    }

    #[inline(always)]
    pub fn neighbours(&self, index: u8) -> u64 {
        self.neighbours[usize::from(index) % 64]
    }

    /// The neighbours of all `cells`, perhaps with cells that are off the board.
    #[inline(always)]
    pub fn beside(&self, cells: u64) -> u64 {
        match cells.adjacent() {
            touching if touching & self.bridged == 0 => touching,
            _ => cells.indices().fold(0, |all, index| all | self.neighbours(index)),
        }
    }

    /// The cells that a jump from `from` to `to` passes; none if the board has no such jump.
    #[inline(always)]
    pub fn between(&self, from: u8, to: u8) -> u64 {
        self.between[usize::from(from) % 64][usize::from(to) % 64]
    }
}

crate::rules::definition::identified_by_definition!(Tables);

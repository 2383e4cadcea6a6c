//! A Haneto variant in the form that move generation reads.

use crate::hex::{Cell, CellSet, Direction};
use crate::rules::keys::{KEYS, Keys};
use crate::rules::{Definition, MAX_SIDES, Player, Side, Team};

pub(crate) struct Tables {
    pub definition: Definition,
    pub cells: u64,
    pub centre: u64,
    pub centre_to_win: u32,
    /// The cells by their steps from the centre: none, one, and more.
    pub rings: [u64; 3],
    pub side_of_player: [Side; MAX_SIDES],
    pub side_of_team: [Side; MAX_SIDES],
    /// For each player and team, all ones if the team is that player's.
    pub(super) teams_of_player: [[u64; MAX_SIDES]; MAX_SIDES],
    pub(super) team_starting_on: [Team; 64],
    /// For each player, the starting cells of all that player's teams.
    pub(super) homes_of_player: [u64; MAX_SIDES],
    /// For each set of teams, their starting cells.
    pub(super) homes_of_teams: [u64; 1 << MAX_SIDES],
    pub(super) keys: &'static Keys,
    between: Box<[[u64; 64]; 64]>,
}

impl Tables {
    pub fn new(definition: Definition, centre_to_win: u32) -> Self {
        let cells = u64::of(definition.cells.iter().copied());
        let centre = u64::of(definition.centre().iter().copied());
        let middle = centre.adjacent() & cells & !centre;
        let player_of = |team: usize| definition.player_of(Team(team as u8));
        let mut tables = Self {
            cells,
            centre,
            centre_to_win,
            rings: [centre, middle, cells & !centre & !middle],
            side_of_player: std::array::from_fn(|player| definition.side_of(Player(player as u8))),
            side_of_team: std::array::from_fn(|team| definition.side_of(player_of(team))),
            teams_of_player: std::array::from_fn(|player| {
                std::array::from_fn(|team| if player_of(team).index() == player { u64::MAX } else { 0 })
            }),
            team_starting_on: [Team(0); 64],
            homes_of_player: [0; MAX_SIDES],
            homes_of_teams: [0; 1 << MAX_SIDES],
            keys: &KEYS,
            between: Box::new([[0; 64]; 64]),
            definition: definition.clone(),
        };
        for piece in definition.starting_pieces() {
            tables.add_home(piece.team, piece.cell);
        }
        for from in cells.indices() {
            for direction in Direction::ALL {
                let mut passed = 0;
                for to in u64::cell_at(from).ray(direction).map_while(|cell| cells.find(cell)) {
                    tables.between[usize::from(from)][usize::from(to)] = passed;
                    passed |= u64::single(to);
                }
            }
        }
        tables
    }

    fn add_home(&mut self, team: Team, cell: Cell) {
        let home = u64::of([cell]);
        for index in home.indices() {
            self.team_starting_on[usize::from(index)] = team;
        }
        self.homes_of_player[self.definition.player_of(team).index()] |= home;
        for (teams, homes) in self.homes_of_teams.iter_mut().enumerate() {
            *homes |= if teams >> team.0 & 1 != 0 { home } else { 0 };
        }
    }

    /// The cells that a jump from `from` to `to` passes; none if the board has no such jump.
    #[inline(always)]
    pub fn between(&self, from: u8, to: u8) -> u64 {
        self.between[usize::from(from) % 64][usize::from(to) % 64]
    }
}

crate::rules::definition::identified_by_definition!(Tables);

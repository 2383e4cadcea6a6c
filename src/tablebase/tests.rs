use std::fs::{self, File};
use std::path::Path;

use super::file::{BLOCK, Header, Writer};
use super::grid::Grid;
use super::subsets::subsets;
use super::{Scope, Solver, Table, TableError, Tally, Value};
use crate::hex::CellSet;
use crate::rules::Variants;

fn solve(path: &Path) -> Table {
    let mut variants = Variants::built_in().clone();
    variants.load("small_boards.toml", include_str!("../../tests/data/small_boards.toml")).unwrap();
    Solver::new(variants.get("strip").unwrap(), Scope::All).unwrap().run(path, &mut |_| {}).unwrap();
    Table::open(path).unwrap()
}

/// The table with other tallies and codes, and with true checksums.
fn rewritten(table: &Table, path: &Path, tallies: Vec<Tally>, recode: impl Fn(u64, usize) -> usize) -> Table {
    let header = Header { variant: table.variant().clone(), scope: Scope::All, tallies };
    let file = File::options().read(true).write(true).create_new(true).open(path).unwrap();
    let mut writer = Writer::new(&file, &header).unwrap();
    table
        .for_each_code(|entry, code| writer.write(&recode(entry, code).to_le_bytes()[..header.width()]).unwrap())
        .unwrap();
    writer.finish().unwrap();
    Table::open(path).unwrap()
}

#[test]
fn verifying_finds_one_wrong_value_and_reads_entries_of_two_bytes() {
    let folder = tempfile::tempdir().unwrap();
    let table = solve(&folder.path().join("true"));
    let wrong = |entry, code| if entry == 9000 { (code + 1) % table.tallies().len() } else { code };
    let spoilt = rewritten(&table, &folder.path().join("wrong"), table.tallies().to_vec(), wrong);
    assert!(matches!(spoilt.verify(u64::MAX), Err(TableError::Wrong { .. })));

    let unused = vec![Tally { value: Value::Win(999), positions: 0, example: None }; 300];
    let wide =
        rewritten(&table, &folder.path().join("wide"), [&unused, table.tallies()].concat(), |_, code| code + 300);
    wide.verify(u64::MAX).unwrap();
}

#[test]
fn a_table_that_is_read_as_needed_answers_no_more_once_it_has_met_damage() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("table");
    let (whole, bytes) = (solve(&path), fs::read(&path).unwrap());
    let mut flipped = bytes.clone();
    flipped[bytes.len() - BLOCK] ^= 1;
    for damaged in [&flipped, &bytes[..bytes.len() - 1]] {
        fs::write(&path, &bytes).unwrap();
        let table = Table::open_caching(&path, 0).unwrap();
        assert!(
            (0..table.entries())
                .all(|entry| table.value_at(entry).is_some() && table.value_at(entry) == whole.value_at(entry))
        );
        fs::write(&path, damaged).unwrap();
        assert_eq!([table.entries() - 1, 0].map(|entry| table.value_at(entry)), [None; 2]);
        assert!(matches!(table.check(table.variant()), Err(TableError::Damaged)));
    }
}

/// What the manual's proof that `haneto` is drawn takes for granted.
#[test]
fn in_haneto_a_piece_can_always_move_and_a_mirror_exchanges_the_players() {
    let haneto = Variants::built_in().first().definition();
    let grid = Grid::new(haneto);
    let lines: Vec<u64> = grid.rays.iter().map(|rays| rays.iter().flatten().map(|cell| 1 << cell).sum()).collect();
    let reach = |own: u64| own.indices().fold(0, |all, cell| all | lines[usize::from(cell)]) & !own;
    assert!((4..=6).flat_map(|pieces| subsets(grid.size(), pieces)).all(|own| reach(own).count_ones() > 6));

    let homes: Vec<_> = haneto.teams().map(|(_, seat)| grid.numbered(u64::of(seat.cells()))).collect();
    assert!(grid.symmetries().any(|mirror| (0..4).all(|team| grid.moved(homes[team], mirror) == homes[team ^ 1])));
}

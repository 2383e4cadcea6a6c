use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use super::checked::checksum;
use super::file::{self, Header};
use super::index::Index;
use super::keys::placement_of;
use super::losses::{Loss, pack};
use super::sample::Sampler;
use super::{Scope, Solver, Table, TableError, Tally, Value};
use crate::hex::CellSet;
use crate::rules::Variants;

fn solve(name: &str) -> Table {
    let (mut variants, folder) = (Variants::built_in().clone(), tempfile::tempdir().unwrap());
    variants.load("small_boards.toml", include_str!("../../tests/data/small_boards.toml")).unwrap();
    let path = folder.path().join("table");
    Solver::new(variants.get(name).unwrap(), Scope::All).unwrap().run(&path, &mut |_| {}).unwrap();
    Table::open(&path).unwrap()
}

fn losses(table: &Table) -> Vec<Vec<Loss>> {
    (0..table.lookup().slices.list.len()).map(|slice| table.lookup().losses(slice).list.clone()).collect()
}

/// The table with other losses, and with true checksums.
fn rewritten(table: &Table, change: impl Fn(&mut Vec<Loss>)) -> Table {
    let header = Header { variant: table.variant().clone(), scope: Scope::All, tallies: table.tallies().to_vec() };
    let (mut losses, mut bytes) = (losses(table), Vec::new());
    change(&mut losses[0]);
    file::write(&mut bytes, &header, &mut losses.into_iter().map(|losses| Ok(pack(losses)))).unwrap();
    Table::from_bytes(&bytes).unwrap()
}

#[test]
fn verifying_finds_one_loss_that_is_missing_or_has_the_wrong_length() {
    let table = solve("strip");
    rewritten(&table, |_| {}).verify(u64::MAX).unwrap();
    for spoilt in [rewritten(&table, |losses| _ = losses.pop()), rewritten(&table, |losses| losses[7].1 += 2)] {
        assert!(matches!(spoilt.verify(u64::MAX), Err(TableError::Wrong { .. })));
    }
    // A sample of twice the stored losses has them all.
    let spoilt = rewritten(&table, |losses| losses[7].1 += 2);
    let sample = 2 * Sampler::new(&table).stored_losses();
    assert!(sample < table.entries() && spoilt.verify(sample).is_err());
}

#[test]
fn a_table_of_format_1_has_the_losses_that_the_solver_finds() {
    let stored = Table::open(Path::new("tests/data/stored/6b56cec/crowded.table")).unwrap();
    assert!(losses(&stored) == losses(&solve("crowded")) && losses(&stored).concat().len() > 100);
}

#[test]
fn format_1_may_have_entries_of_two_bytes() {
    let table = solve("strip");
    let unused = vec![Tally { value: Value::Win(999), positions: 0, example: None }; 300];
    let tallies = [&table.tallies()[..1], &unused, &table.tallies()[1..]].concat();
    let (sampler, mut entries) = (Sampler::new(&table), Vec::new());
    for entry in 0..sampler.index.entries {
        let value = table.lookup().value(&sampler.entry(entry), &mut 0).unwrap();
        entries.extend((tallies.iter().position(|tally| tally.value == value).unwrap() as u16).to_le_bytes());
    }
    entries.resize(entries.len().next_multiple_of(256), 0);

    let mut bytes = Header { variant: table.variant().clone(), scope: Scope::All, tallies }.to_bytes();
    bytes[16] = 1;
    let (_, _, of_header) = Header::read(&mut &bytes[..]).unwrap();
    for (number, block) in (0..).zip(entries.chunks(256)) {
        bytes.extend([block, &checksum(of_header, number, block)].concat());
    }
    assert!(losses(&Table::from_bytes(&bytes).unwrap()) == losses(&table));
    for damaged in
        [&bytes[..bytes.len() - 1], &[&bytes[..], &[0]].concat(), &[&bytes[..9000], &[77], &bytes[9001..]].concat()]
    {
        assert!(matches!(Table::from_bytes(damaged), Err(TableError::Damaged)));
    }
}

/// How many positions the stored losses of a slice stand for, by their lengths.
fn count_losses(table: &Table, slice: usize) -> BTreeMap<u32, u64> {
    let (slices, mut counts) = (&table.lookup().slices, BTreeMap::new());
    for &(key, turns) in &table.lookup().losses(slice).list {
        let image = |symmetry| placement_of(&slices.grid, key).map(|cells| slices.grid.moved(cells, symmetry));
        let images: HashSet<_> = slices.list[slice].group.indices().map(image).collect();
        *counts.entry(turns).or_default() += (images.len() * slices.list[slice].views.len()) as u64;
    }
    counts
}

#[test]
fn the_built_in_table_stores_as_many_losses_as_were_counted() {
    let table = Table::built_in().unwrap();
    let (slices, mut counts) = (&table.lookup().slices, BTreeMap::new());
    for (turns, count) in (0..slices.list.len()).flat_map(|slice| count_losses(&table, slice)) {
        *counts.entry(Value::Loss(turns)).or_default() += count;
    }
    let unfinished = table.tallies().iter().filter(|tally| matches!(tally.value, Value::Loss(1..)));
    assert_eq!(counts, unfinished.map(|tally| (tally.value, tally.positions)).collect());
    assert!(Index::new(slices).entries > 54_000_000_000);

    // These come from a solver that kept every value.
    let in_play = slices.list.iter().position(|slice| slice.material.pieces == [6, 6]).unwrap();
    let expected = [(2, 1_386_492), (4, 395_730), (6, 95_244), (8, 24_384), (10, 11_736), (12, 336)];
    assert_eq!(count_losses(&table, in_play), expected.into());
}

//! The trainer against the engine.

use super::calibration::{best_calibration, with_sure_wins};
use super::fit::{Active, activate, train_network};
use super::games::{TrainingGame, TrainingTurn};
use super::gauntlet::Gauntlet;
use super::samples::{Samples, add_samples};
use super::*;
use crate::eval::network::FIRST;
use crate::eval::{Calibration, Evaluate, Evaluator, Forecast, Model, Weights, even_shares, file};
use crate::output::AppendFile;
use crate::rules::testing::{VARIANTS, state};
use crate::rules::{Game, GameState, Hexachess, Rules, Side, Variant, Variants, with_history};

const DATAGEN: DatagenConfig = DatagenConfig { positions: 1500, nodes: 30, seed: 1, carelessness: None };

fn opened(games: &std::path::Path) -> AppendFile {
    AppendFile::exclusive(games, &GAMES).unwrap()
}

#[test]
fn the_trainer_and_the_engine_give_the_same_numbers() {
    let folder = tempfile::tempdir().unwrap();
    for (name, carelessness) in [("hexachess3", None), ("haneto-rows", None), ("haneto4", Some(0.5))] {
        let (variant, games) = (VARIANTS.get(name).unwrap(), folder.path().join(name));
        play(variant, &Weights::general(), &DatagenConfig { carelessness, ..DATAGEN }, &opened(&games)).unwrap();
        with_history!(&GameState::new(variant).history, history => {
            let (game, sides) = (&history.game, variant.sides());
            let samples = Samples::read(game, std::slice::from_ref(&games), 0.7).unwrap();
            let (float_network, _) = train_network(game, &samples, None, &Schedule { samples: 6000, rate: 0.05, ..Schedule::default() });
            let network = file::read(&file::write(&float_network.to_network(variant))).unwrap();
            // What rounding has left of the weights, so that only the arithmetic differs.
            let (float_network, _) = train_network(game, &samples, Some(&network), &Schedule { samples: 0, ..Schedule::default() });
            let (model, view) = (Model::Network(network.into()), std::array::from_fn(|input| float_network.place_of(input)));
            let (mut evaluator, mut active, mut firsts) = (Evaluator::new(game, &model), Active::new(), Vec::new());
            for sample in samples.training.iter().step_by(7) {
                let (mover, head) = (game.side_to_move(&sample.position).index(), usize::from(sample.head.unwrap_or(0)));
                let mut engines = evaluator.outputs(&sample.position, Side(((mover + head) % sides) as u8));
                engines[..sides].rotate_left(mover);
                activate(&game.inputs(&sample.position, &mut Default::default()), &view, &mut active);
                let trainers = crate::vector::with_vectors!(fearless_simd::Level::new(), simd => float_network.forward(simd, &active, head).outputs);
                assert!(engines.iter().zip(trainers).all(|(a, b)| (a - b).abs() < 0.01), "{name}: {engines:?} {trainers:?}");
                firsts.push(engines[0]);
            }
            assert!(firsts.iter().any(|first| (first - firsts[0]).abs() > 0.03), "{name}: the outputs never change");
        });
    }
}

#[test]
fn a_file_of_games_is_resumed_where_it_was_cut_off() {
    let (folder, variant) = (tempfile::tempdir().unwrap(), VARIANTS.get("hexachess-holes").unwrap());
    let (games, datagen) = (folder.path().join("games"), DatagenConfig { positions: 300, ..DATAGEN });
    play(variant, &Weights::default(), &datagen, &opened(&games)).unwrap();
    let whole = std::fs::read_to_string(&games).unwrap();
    let kept = whole.lines().next().unwrap();
    std::fs::write(&games, &whole[..kept.len() + 30]).unwrap();
    play(variant, &Weights::default(), &datagen, &opened(&games)).unwrap();
    let resumed = std::fs::read_to_string(&games).unwrap();
    let starts =
        |text: &str| text.lines().take(2).map(|line| line.split(';').next().unwrap().to_owned()).collect::<Vec<_>>();
    assert!(resumed.starts_with(kept) && resumed.matches(['=', '?']).count() >= 300);
    assert_eq!(starts(&resumed), starts(&whole));
}

#[test]
fn where_a_duel_is_all_draws_the_gauntlet_still_tells_the_better_network() {
    let (variant, good, poor) = (VARIANTS.get("haneto3").unwrap(), Weights::default(), Weights::general());
    assert_eq!(duel(variant, &good, &poor, &MatchConfig { games: 3, nodes: 100, seed: 1 }).total.points(), 1.0);
    let (gauntlet, config) = (Gauntlet::of_erring_rivals(&good), MatchConfig { games: 54, nodes: 1, seed: 1 });
    let is_gain = |new, old| gauntlet.compare(variant, new, old, &config).is_gain();
    assert!(is_gain(&good, &poor) && !is_gain(&poor, &good));
}

#[test]
fn the_gauntlet_keeps_only_a_better_network_and_has_it_in_the_pool_from_then_on() {
    let (variant, good, poor) = (VARIANTS.get("hexachess3").unwrap(), Weights::default(), Weights::general());
    let (mut gauntlet, config) = (Gauntlet::of_equals(variant, &poor), MatchConfig { games: 120, nodes: 1, seed: 1 });
    let before = gauntlet.compare(variant, &good, &poor, &config);
    assert!(before.is_gain());
    gauntlet.crown(&good);
    let after = gauntlet.compare(variant, &good, &good, &config);
    assert!(!after.is_gain() && after.challenger.total == after.champion.total);
    assert!(after.champion.total.mean() < before.challenger.total.mean());
}

#[test]
fn only_players_without_partners_spar_unasked() {
    let spars = |variant: &&Variant| DATAGEN.carelessness_in(variant).is_some();
    let names: Vec<_> = Variants::built_in().iter().filter(spars).map(Variant::name).collect();
    assert_eq!(names, ["haneto3", "haneto4", "haneto5", "haneto6"]);
}

#[test]
fn the_terms_that_fit_self_play_value_pips_and_pieces() {
    let (folder, variant) = (tempfile::tempdir().unwrap(), VARIANTS.get("hexachess-holes").unwrap());
    let games = [folder.path().join("games")];
    play(variant, &Weights::default(), &DATAGEN, &opened(&games[0])).unwrap();
    let weights = fit_terms(variant, &games).unwrap();
    assert!(weights[0] + weights[1] > 0.3, "{weights:?}");
}

#[test]
fn a_drawn_game_is_labelled_as_drawn_and_a_pending_capture_not_at_all() {
    let state = state("hexachess", "Ra1/Pd1,Pi9 1 0,0", "");
    let (game, position) = (Hexachess::of(state.variant()).unwrap(), state.position().unwrap());
    let step = |action: &str| {
        let turn = [game.judge(&position, action.parse().unwrap()).unwrap()].into_iter().collect();
        TrainingTurn { position, turn, expected: [0.9, 0.1, 0.0, 0.0, 0.0, 0.0], is_random: false }
    };
    let mut samples = Vec::new();
    add_samples(
        &game,
        &TrainingGame { turns: vec![step("a1d1"), step("a1b1")], searcher: None, result: Some(None) },
        1.0,
        &mut samples,
    );
    assert!(matches!(&samples[..], [only] if only.shares[0] == 0.5 && !only.had_winner));
}

#[test]
fn calibration_finds_how_much_too_timid_the_chances_are() {
    let (truth, mut rng) =
        (Calibration { win_power: 1.5, draw_power: 1.0, draw_bias: 1.0 }, fastrand::Rng::with_seed(1));
    let forecast = |_| {
        let (share, lot) = (rng.f32(), rng.f32());
        let forecast = Forecast::new(&[share, 1.0 - share, 0.0, 0.0, 0.0, 0.0], rng.f32(), 2);
        let [draw, first, ..] = truth.apply(&forecast).results;
        (forecast, usize::from(lot > draw) + usize::from(lot > draw + first))
    };
    let found = best_calibration(&(0..3000).map(forecast).collect::<Vec<_>>());
    assert!((found.win_power - 1.5).abs() < 0.2 && (found.draw_bias - 1.0).abs() < 0.3, "{found:?}");
}

#[test]
fn a_few_certainties_that_fail_leave_the_other_chances_as_they_are() {
    let games = |(percent, wins): (f32, usize)| {
        let forecast = Forecast::new(&[percent / 100.0, 1.0 - percent / 100.0, 0.0, 0.0, 0.0, 0.0], 0.0, 2);
        (0..100).map(move |game| (forecast, if game < wins { 1 } else { 2 }))
    };
    let forecasts: Vec<_> = [(60.0, 60), (80.0, 80), (99.95, 90)].into_iter().flat_map(games).collect();
    let chance = best_calibration(&forecasts).apply(&forecasts[100].0).results[1];
    assert!((chance - 0.8).abs() < 0.02, "{chance}");
}

#[test]
fn training_leaves_nearly_every_unit_in_use() {
    let (folder, variant) = (tempfile::tempdir().unwrap(), VARIANTS.get("hexachess").unwrap());
    let (game, games) = (Hexachess::of(variant).unwrap(), [folder.path().join("games")]);
    play(variant, &Weights::default(), &DATAGEN, &opened(&games[0])).unwrap();
    let samples = Samples::read(&game, &games, 0.7).unwrap();
    let (network, _) =
        train_network(&game, &samples, None, &Schedule { samples: 60_000, rate: 0.02, ..Schedule::default() });
    let (view, mut active, mut is_used) =
        (std::array::from_fn(|input| network.place_of(input)), Active::new(), [false; FIRST]);
    for sample in &samples.training {
        activate(&game.inputs(&sample.position, &mut Default::default()), &view, &mut active);
        let seen = crate::vector::with_vectors!(fearless_simd::Level::new(), simd => network.forward(simd, &active, 0));
        is_used.iter_mut().zip(seen.first).for_each(|(is_used, unit)| *is_used |= unit > 0.0 && unit < 1.0);
    }
    let idle = is_used.iter().filter(|&&is_used| !is_used).count();
    assert!(idle < 5, "{idle}");
}

#[test]
fn calibration_fits_as_well_as_a_grid_search_where_the_sides_stay_even() {
    let games = |(drawishness, draws): (f32, usize)| {
        let forecast = Forecast::new(&even_shares(3), drawishness, 3);
        (0..300).map(move |game| (forecast, if game < 3 * draws { 0 } else { 1 + game % 3 }))
    };
    let percents_drawn = [(0.005, 67), (0.025, 73), (0.1, 80), (0.35, 87), (0.7, 95)];
    let forecasts: Vec<_> = percents_drawn.into_iter().flat_map(games).collect();
    let (found, examples) = (best_calibration(&forecasts), with_sure_wins(&forecasts));
    let squared_error = |calibration: Calibration| {
        let losses = examples.iter().flat_map(|(forecast, result)| {
            let chances = calibration.apply(forecast).results.into_iter().enumerate();
            chances.map(move |(place, chance)| f64::from(chance - f32::from(place == *result)).powi(2))
        });
        losses.sum::<f64>() / examples.len() as f64
    };
    let grid = |from: f32| (0..=12).map(move |step| from + 0.25 * step as f32);
    for (win_power, draw_power) in
        grid(0.5).flat_map(|win_power| grid(0.0).map(move |draw_power| (win_power, draw_power)))
    {
        for other in grid(-1.5).map(|draw_bias| Calibration { win_power, draw_power, draw_bias }) {
            assert!(squared_error(found) < squared_error(other) + 1e-4, "{other:?} fits better than {found:?}");
        }
    }
}

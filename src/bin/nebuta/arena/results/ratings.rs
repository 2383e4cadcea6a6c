//! Ratings fitted to all games together, by maximum likelihood in Luce's model: a side's expected
//! points are its engine's strength over the sum for all sides. With two sides that is Elo's model.

use std::collections::BTreeMap;
use std::f64::consts::LN_10;

use itertools::Itertools;
use nebuta::statistics::{GAME_PAIR, Sample, Z_95, design_effect};

/// Elo for one unit of a strength's logarithm.
const ELO: f64 = 400.0 / LN_10;
/// A logarithm past this is on its way to infinity.
const FARTHEST: f64 = 15.0;
const MAX_STEPS: usize = 60;

/// How many points each line-up has played for: one a game, unless a forfeit left nobody who could win.
/// A line-up is the sorted engines of a game's sides.
pub type LineUps = BTreeMap<Vec<usize>, f64>;
type Matrix = Vec<Vec<f64>>;

/// In Elo above the mean of the [`anchors`].
#[derive(Clone, Copy, Debug)]
pub struct Rating {
    pub elo: f64,
    /// It needs two openings.
    pub interval: Option<[f64; 2]>,
}

/// Gauss-Jordan elimination in place, which needs no pivoting in a positive definite matrix.
fn inverse(mut matrix: Matrix) -> Option<Matrix> {
    for pivot in 0..matrix.len() {
        let mut row = std::mem::take(&mut matrix[pivot]);
        let divisor = Some(std::mem::replace(&mut row[pivot], 1.0)).filter(|&divisor| divisor > 1e-9)?;
        row.iter_mut().for_each(|entry| *entry /= divisor);
        for other in matrix.iter_mut().filter(|other| !other.is_empty()) {
            let factor = std::mem::take(&mut other[pivot]);
            other.iter_mut().zip(&row).for_each(|(entry, below)| *entry -= factor * below);
        }
        matrix[pivot] = row;
    }
    Some(matrix)
}

struct Fit {
    /// Of the strengths.
    logarithms: Vec<f64>,
    /// As independent, decisive games would give them: of the logarithms, but for a constant, and the
    /// sum of the variances of all engines' points.
    covariance: Matrix,
    points_variance: f64,
}

/// Newton's method. There is no finite fit if some engines took no point from the others.
fn fit(line_ups: &LineUps, points: &[f64]) -> Option<Fit> {
    let count = points.len();
    let mut logarithms = vec![0.0_f64; count];
    for _ in 0..MAX_STEPS {
        // Ratings say nothing of their mean, and starting from ones holds it at 0.
        let (mut surplus, mut information) = (points.to_vec(), vec![vec![1.0; count]; count]);
        for (engines, games) in line_ups {
            let sum: f64 = engines.iter().map(|&engine| logarithms[engine].exp()).sum();
            let shares = engines.iter().map(|&engine| (engine, logarithms[engine].exp() / sum)).collect_vec();
            for &(engine, share) in &shares {
                surplus[engine] -= games * share;
                information[engine][engine] += games * share;
                shares.iter().for_each(|&(other, theirs)| information[engine][other] -= games * share * theirs);
            }
        }
        let points_variance = (0..count).map(|engine| information[engine][engine] - 1.0).sum();
        let covariance = inverse(information)?;
        let steps =
            covariance.iter().map(|row| row.iter().zip(&surplus).map(|(a, b)| a * b).sum::<f64>()).collect_vec();
        let longest = steps.iter().fold(0.0, |longest, step| step.abs().max(longest));
        if longest < 1e-7 {
            return Some(Fit { logarithms, covariance, points_variance });
        }
        logarithms.iter_mut().zip(steps).for_each(|(logarithm, step)| *logarithm += step / longest.max(1.0));
        if logarithms.iter().any(|logarithm| logarithm.abs() > FARTHEST) {
            break;
        }
    }
    None
}

/// As if each engine had drawn one more game, spread over all its rivals.
fn fit_with_a_draw(line_ups: &LineUps, points: &[f64]) -> Option<Fit> {
    let mut line_ups = line_ups.clone();
    for pair in (0..points.len()).combinations(2) {
        *line_ups.entry(pair).or_default() += 1.0 / (points.len() - 1) as f64;
    }
    fit(&line_ups, &points.iter().map(|points| points + 0.5).collect_vec())
}

/// The engines whose mean is 0. One that won all its games or got nothing has a rating that no number of
/// games makes sure, and must not blur the others'.
fn anchors(engines: &[Sample]) -> Vec<usize> {
    let is_measured = |engine: &Sample| engine.total.mean() > 0.0 && engine.total.mean() < 1.0;
    let measured = engines.iter().positions(is_measured).collect_vec();
    if measured.len() > 1 { measured } else { (0..engines.len()).collect() }
}

/// One for each engine.
pub fn ratings(line_ups: &LineUps, engines: &[Sample]) -> Option<Vec<Rating>> {
    let points = engines.iter().map(|engine| engine.total.points()).collect_vec();
    let fit = fit(line_ups, &points).or_else(|| fit_with_a_draw(line_ups, &points))?;
    let openings = engines.iter().map(|engine| engine.openings).max()? as f64;
    let spread: f64 = engines.iter().map(Sample::sum_of_squares).sum();
    let design_effect = design_effect(spread / fit.points_variance.max(f64::MIN_POSITIVE), openings, GAME_PAIR);
    let anchors = anchors(engines);
    let mean = |values: &[f64]| anchors.iter().map(|&anchor| values[anchor]).sum::<f64>() / anchors.len() as f64;
    let with_the_mean = fit.covariance.iter().map(|row| mean(row)).collect_vec();
    let rating = |(index, engine): (usize, &Sample)| {
        // Equal engines must come out equal.
        let elo = (ELO * (fit.logarithms[index] - mean(&fit.logarithms)) * 1e3).round() / 1e3 + 0.0;
        let variance = fit.covariance[index][index] - 2.0 * with_the_mean[index] + mean(&with_the_mean);
        let margin = ELO * Z_95 * (design_effect * variance.max(0.0)).sqrt();
        Rating { elo, interval: (engine.openings > 1).then_some([elo - margin, elo + margin]) }
    };
    Some(engines.iter().enumerate().map(rating).collect())
}

#[cfg(test)]
mod tests {
    use nebuta::statistics::Tally;

    use super::*;
    use crate::arena::games::{Seatings, Tournament};

    fn assert_elos(found: Option<Fit>, expected: &[f64]) {
        let elos = found.unwrap().logarithms.iter().map(|logarithm| ELO * logarithm).collect_vec();
        assert!(elos.iter().zip_eq(expected).all(|(a, b)| (a - b).abs() < 0.01), "{elos:?}");
    }

    /// The expected values are from Hunter's minorise-maximise iteration, in Python.
    #[test]
    fn the_fit_is_that_of_another_method() {
        let pairs = [(vec![0, 1], 20.0), (vec![0, 2], 10.0), (vec![1, 2], 30.0), (vec![2, 3], 8.0)];
        assert_elos(fit(&pairs.into(), &[22.5, 25.0, 19.5, 1.0]), &[255.863, 95.811, -6.817, -344.856]);
        let tables = [(vec![0, 1, 2], 12.0), (vec![0, 1, 1], 6.0), (vec![1, 2, 3], 9.0), (vec![0, 3, 3], 3.0)];
        assert_elos(fit(&tables.into(), &[12.0, 9.5, 5.0, 3.5]), &[141.544, -4.601, -56.007, -80.936]);
    }

    #[test]
    fn a_perfect_score_gets_a_finite_rating() {
        let swept = LineUps::from([(vec![0, 1], 9.0)]);
        assert!(fit(&swept, &[9.0, 0.0]).is_none());
        let half = 200.0 * 19_f64.log10();
        assert_elos(fit_with_a_draw(&swept, &[9.0, 0.0]), &[half, -half]);
    }

    /// How often an interval has the true rating.
    fn coverage(mut seatings: Seatings, elos: &[f64], openings: usize) -> f64 {
        const TRIALS: usize = 300;
        let mut random = fastrand::Rng::with_seed(1);
        let mut covered = 0;
        for _ in 0..TRIALS {
            let (mut line_ups, mut engines) = (LineUps::new(), vec![Sample::default(); elos.len()]);
            for _ in 0..openings {
                let mut tallies = vec![Tally::default(); elos.len()];
                for seating in seatings.sequence.by_ref().take(seatings.round_length as usize) {
                    // Each side's clock rings at a random time, the sooner the stronger it is.
                    let rings = seating.iter().map(|&engine| -random.f64().ln() / (elos[engine] / ELO).exp());
                    let winner = seating[rings.position_min_by(f64::total_cmp).unwrap()];
                    for &engine in seating.iter().unique() {
                        let tally = Tally::of_game(f64::from(engine == winner), 1);
                        engines[engine].add(&mut tallies[engine], tally);
                    }
                    *line_ups.entry(seating.iter().copied().sorted().collect()).or_default() += 1.0;
                }
            }
            let found = ratings(&line_ups, &engines).unwrap().into_iter().map(|rating| rating.interval.unwrap());
            let anchors = anchors(&engines);
            let zero = anchors.iter().map(|&anchor| elos[anchor]).sum::<f64>() / anchors.len() as f64;
            covered += found.zip(elos).filter(|&([low, high], elo)| (low..=high).contains(&(elo - zero))).count();
        }
        covered as f64 / (TRIALS * elos.len()) as f64
    }

    #[test]
    fn intervals_keep_their_coverage() {
        let (close, far) = ([60.0, 20.0, -30.0, -50.0], [400.0, 50.0, -100.0, -350.0]);
        let (robin, gauntlet) = (Tournament::Roundrobin, Tournament::Gauntlet);
        for (tournament, sides, elos) in [(robin, 2, close), (robin, 2, far), (gauntlet, 3, close), (robin, 6, far)] {
            let found =
                [2, 5, 30].map(|openings| coverage(Seatings::of_stored_match(tournament, 4, sides), &elos, openings));
            // Where an engine's rivals change from opening to opening, its results vary more, and the intervals are wider.
            let even = [2, 5, 30].map(|openings| coverage(Seatings::new(tournament, 4, sides), &elos, openings));
            println!("{tournament:?} of {elos:?} at {sides} sides: {even:?}; all seatings on each opening: {found:?}");
            assert!(found.iter().chain(&even).all(|&share| share > 0.93) && found[2] < 0.98);
        }
    }
}

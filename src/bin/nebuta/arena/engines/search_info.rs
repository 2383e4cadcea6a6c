//! What an `info` line says. Engines differ, so any part may be missing.

use nebuta::engine::Score;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SearchInfo<'a> {
    pub multipv: Option<usize>,
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    pub score: Option<Score>,
    /// Its turns, unchecked.
    pub pv: &'a str,
    /// All before them.
    fields: &'a str,
}

impl<'a> SearchInfo<'a> {
    /// A `lowerbound` or `upperbound` is no score, and its line belongs to an unfinished search: only its nodes count.
    pub fn parse(line: &'a str) -> Self {
        let (fields, pv) = line.split_once(" pv ").unwrap_or((line, ""));
        let mut info = Self { pv: pv.trim(), fields, ..Self::default() };
        let mut words = fields.split_ascii_whitespace().take_while(|&word| word != "string");
        let mut is_bound = false;
        while let Some(key) = words.next() {
            let mut value = || words.next().unwrap_or_default();
            match key {
                "multipv" => info.multipv = value().parse().ok(),
                "depth" => info.depth = value().parse().ok(),
                "nodes" => info.nodes = value().parse().ok(),
                "cp" => info.score = value().parse().ok().map(Score::Cp),
                "mate" => info.score = value().parse().ok().map(Score::Mate),
                "lowerbound" | "upperbound" => is_bound = true,
                _ => {}
            }
        }
        if is_bound { Self { nodes: info.nodes, ..Self::default() } } else { info }
    }

    pub fn chances(&self) -> Option<Vec<u16>> {
        let (_, rest) = self.fields.split_once(" chances ")?;
        Some(rest.split_ascii_whitespace().map_while(|word| word.parse::<u16>().ok()).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_there_is_read_and_a_remark_is_not() {
        let full = SearchInfo::parse(
            "info depth 3 seldepth 9 multipv 2 score mate -2 chances 0 1000 nodes 40 pv b1b2 c1c3,done",
        );
        let (score, pv) = (Some(Score::Mate(-2)), "b1b2 c1c3,done");
        assert_eq!(full, SearchInfo { multipv: Some(2), depth: Some(3), nodes: Some(40), score, pv, ..full });
        assert_eq!(SearchInfo::parse("info score cp 7 depth").score, Some(Score::Cp(7)));
        assert_eq!(full.chances(), Some(vec![0, 1000]));
        for bound in ["lowerbound", "upperbound"] {
            let line = format!("info depth 4 score cp -900 {bound} nodes 9 pv b1b2");
            assert_eq!(SearchInfo::parse(&line), SearchInfo { nodes: Some(9), ..SearchInfo::default() });
        }
        let remark = SearchInfo::parse("info string depth 3 score cp 7");
        assert_eq!(remark, SearchInfo { fields: remark.fields, ..SearchInfo::default() });
    }
}

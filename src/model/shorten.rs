//! Shortens a sequence for as long as it still fails.

use super::Budget;

/// Cuts out ever shorter pieces, until none can go or the budget is spent.
pub(crate) fn shorten<T: Clone>(
    items: &[T],
    budget: &Budget,
    mut fails: impl FnMut(&[T]) -> bool,
) -> Vec<T> {
    let mut kept = items.to_vec();
    loop {
        let before = kept.len();
        let halves = (1..usize::BITS).map(|halvings| before >> halvings).filter(|&it| it > 4);
        for piece in halves.chain([4, 3, 2, 1]) {
            let mut at = 0;
            while at + piece <= kept.len() && !budget.is_spent() {
                let shorter = [&kept[..at], &kept[at + piece..]].concat();
                if fails(&shorter) {
                    kept = shorter;
                } else {
                    at += piece.div_ceil(4);
                }
            }
        }
        if kept.len() == before {
            return kept;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_items_that_the_failure_needs_are_kept() {
        for needed in [vec![17], vec![3, 40, 41], vec![9, 77]] {
            let fails = |kept: &[u32]| needed.iter().all(|it| kept.contains(it));
            assert_eq!(shorten(&Vec::from_iter(1..=100), &Budget::unlimited(), fails), needed);
        }
        let text = b"a long text (with a bracket) and a buzz";
        let holds_both = |bytes: &[u8]| bytes.contains(&b'(') && bytes.ends_with(b"zz");
        assert_eq!(shorten(text, &Budget::unlimited(), holds_both), b"(zz");
    }
}

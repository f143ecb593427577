//! Order statistics that allow for times that never ended.

pub(crate) fn sorted(values: impl IntoIterator<Item = f64>) -> Vec<f64> {
    let mut values: Vec<f64> = values.into_iter().collect();
    values.sort_unstable_by(f64::total_cmp);
    values
}

/// The value `share` of the way through sorted values, interpolated as R and NumPy do by default.
/// It is infinite if an infinite value has a part in it.
pub(crate) fn quantile(sorted: &[f64], share: f64) -> Option<f64> {
    let place = share * sorted.len().checked_sub(1)? as f64;
    let below = sorted[place.floor() as usize];
    let above = sorted[place.ceil() as usize];
    Some(if below == above { below } else { below + (above - below) * place.fract() })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quantiles_interpolate() {
        let values = [1.0, 2.0, 4.0, 8.0];
        assert_eq!(
            [0.0, 0.25, 0.5, 1.0].map(|share| quantile(&values, share).unwrap()),
            [1.0, 1.75, 3.0, 8.0]
        );
        assert_eq!(quantile(&[], 0.5), None);
    }

    #[test]
    fn a_median_is_finite_only_if_most_values_are() {
        const NEVER: f64 = f64::INFINITY;
        assert_eq!(quantile(&[1.0, 2.0, NEVER], 0.5), Some(2.0));
        assert_eq!(quantile(&[1.0, NEVER], 0.5), Some(NEVER));
        assert_eq!(quantile(&[1.0, NEVER, NEVER, NEVER], 0.5), Some(NEVER));
    }
}

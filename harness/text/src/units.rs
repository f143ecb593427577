//! Quantities as people type and read them.

use std::time::Duration;

/// The longest time that anything may be allowed.
pub const LONGEST: Duration = Duration::from_secs(365 * 24 * 3600);

/// `2s`, `1.5s`, `250ms`, `1m 30s`.
pub fn parse_duration(text: &str) -> Result<Duration, String> {
    match humantime::parse_duration(text.trim()) {
        Ok(duration) if !duration.is_zero() && duration <= LONGEST => Ok(duration),
        Ok(_) => Err(format!("the time `{text}` must be above zero and at most a year")),
        Err(_) => {
            Err(format!("`{text}` is not a time; write a number and a unit, such as 2s or 250ms"))
        }
    }
}

/// `2GiB`, `500 MB`.
pub fn parse_memory(text: &str) -> Result<u64, String> {
    match text.trim().parse::<bytesize::ByteSize>() {
        Ok(size) if size >= bytesize::ByteSize::mb(1) => Ok(size.as_u64()),
        _ => {
            Err(format!("`{text}` is not a memory limit of 1MB or more; write it as 2GiB or 500MB"))
        }
    }
}

/// A number of solutions to stop at, or `all`, which is `u64::MAX`.
pub fn parse_limit(text: &str) -> Result<u64, String> {
    match text.trim().parse() {
        Ok(limit) if limit > 0 => Ok(limit),
        _ if text.trim() == "all" => Ok(u64::MAX),
        _ => Err(format!("`{text}` is not a limit; write a number of solutions from 1, or `all`")),
    }
}

/// `3.3in`, `8.4cm`, `84mm` or TeX's `240pt`, in inches.
pub fn parse_inches(text: &str) -> Result<f64, String> {
    let in_inches = |(unit, per_inch): (&str, f64)| {
        Some(text.trim().strip_suffix(unit)?.trim().parse::<f64>().ok()? / per_inch)
    };
    let units = [("in", 1.0), ("cm", 2.54), ("mm", 25.4), ("pt", 72.27)];
    units
        .into_iter()
        .find_map(in_inches)
        .ok_or(format!("`{text}` is not a width; write it as 3.3in, 8.4cm, 84mm or 240pt"))
}

/// `5%` or `5`, as a share.
pub fn parse_percent(text: &str) -> Result<f64, String> {
    match text.trim().trim_end_matches('%').trim().parse::<f64>() {
        Ok(percent) if (0.0..=1000.0).contains(&percent) => Ok(percent / 100.0),
        _ => Err(format!("`{text}` is not a percentage such as 5%")),
    }
}

/// A ratio as a change: `+12.3%`, `-0.01%`, `0%`, `40×`.
pub fn change(ratio: f64) -> String {
    match 100.0 * (ratio - 1.0) {
        percent if percent == 0.0 || percent.is_nan() => "0%".into(),
        f64::INFINITY => "from 0".into(),
        900.0.. => multiple(ratio),
        percent => {
            format!("{percent:+.*}%", (-percent.abs().log10().floor()).clamp(1.0, 9.0) as usize)
        }
    }
}

/// What [`parse_limit`] reads back.
pub fn limit(limit: u64) -> String {
    if limit == u64::MAX { "all".into() } else { limit.to_string() }
}

/// A ratio to three figures: `0.95`, `1,230`.
pub fn factor(ratio: f64) -> String {
    if !(1000.0..1e6).contains(&ratio) {
        return amount(ratio);
    }
    let step = 10_f64.powf(ratio.log10().floor() - 2.0);
    thousands(((ratio / step).round() * step) as u64)
}

/// A ratio with its sign: `2.5×`.
pub fn multiple(ratio: f64) -> String {
    format!("{}×", factor(ratio))
}

/// `1 puzzle`, `2,000 puzzles`.
pub fn counted(count: usize, noun: &str) -> String {
    let plural = if noun.ends_with('s') { "es" } else { "s" };
    format!("{} {noun}{}", thousands(count as u64), if count == 1 { "" } else { plural })
}

/// A whole number with commas: `12,345`.
pub fn thousands(number: u64) -> String {
    match number / 1000 {
        0 => number.to_string(),
        higher => format!("{},{:03}", thousands(higher), number % 1000),
    }
}

/// Nanoseconds to three figures, in the unit that suits them.
pub fn time(nanoseconds: f64) -> String {
    scaled(nanoseconds, &[" ns", " µs", " ms", " s"])
}

/// A count to three figures: `38`, `1.2k`, `45M`.
pub fn amount(count: f64) -> String {
    scaled(count, &["", "k", "M", "G", "T"])
}

fn scaled(mut number: f64, units: &[&str]) -> String {
    let mut unit = 0;
    while number >= 999.5 && unit + 1 < units.len() {
        number /= 1000.0;
        unit += 1;
    }
    format!("{}{}", three_figures(number), units[unit])
}

/// Rounded to three significant figures, or to a whole number if that has more.
pub fn three_figures(number: f64) -> String {
    let decimals = if number > 0.0 { (2.0 - number.log10().floor()).clamp(0.0, 12.0) } else { 0.0 };
    let text = format!("{number:.*}", decimals as usize);
    if text.contains('.') { text.trim_end_matches('0').trim_end_matches('.').into() } else { text }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quantities_get_three_figures_and_a_fitting_unit() {
        let times = [0.0, 950.0, 999.6, 12_345.0, 1e8, 2e9, 3.6e12].map(time);
        assert_eq!(times, ["0 ns", "950 ns", "1 µs", "12.3 µs", "100 ms", "2 s", "3600 s"]);
        assert_eq!([0.25, 38.0, 1_234.0, 4.5e7].map(amount), ["0.25", "38", "1.23k", "45M"]);
    }

    #[test]
    fn ratios_are_written_out() {
        assert_eq!([0.9512, 1_944.0, 123_456.0].map(factor), ["0.951", "1,940", "123,000"]);
        assert_eq!([1.0, 1.123, 0.9999, 40.0].map(change), ["0%", "+12.3%", "-0.010%", "40×"]);
    }

    #[test]
    fn limits_need_their_units() {
        assert_eq!(parse_duration("1.5s"), Ok(Duration::from_millis(1500)));
        assert_eq!(parse_memory("2GiB"), Ok(2 << 30));
        assert!(parse_duration("2").is_err() && parse_duration("0s").is_err());
        assert!(parse_memory("512").is_err() && parse_limit("0").is_err());
    }
}

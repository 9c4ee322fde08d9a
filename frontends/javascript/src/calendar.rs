//! Time values (milliseconds since 1970) as dates and as text, in UTC.

const DAY: i64 = 86_400_000;
const WEEKDAYS: [&str; 7] = ["Sun", "Mon", "Tue", "Wed", "Thu", "Fri", "Sat"];
const MONTHS: [&str; 12] = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];

/// Days from 1970 to the first of a month, which counts from 0 and may lie outside the year.
fn days_before(year: i64, month: i64) -> i64 {
    // Counting years from March puts the leap day last.
    let months = year * 12 + month - 2;
    let (year, month) = (months.div_euclid(12), months.rem_euclid(12));
    year * 365 + year.div_euclid(4) - year.div_euclid(100) + year.div_euclid(400) + (153 * month + 2) / 5 - 719_468
}

/// Year, month, day, hours, minutes, seconds, milliseconds and weekday.
pub fn parts(time: f64) -> [i64; 8] {
    let (days, rest) = ((time as i64).div_euclid(DAY), (time as i64).rem_euclid(DAY));
    let mut months = (days as f64 / 30.436875) as i64 + 2;
    while days_before(1970, months) > days {
        months -= 1;
    }
    let (year, month, day) =
        (1970 + months.div_euclid(12), months.rem_euclid(12), days - days_before(1970, months) + 1);
    [year, month, day, rest / 3_600_000, rest / 60_000 % 60, rest / 1000 % 60, rest % 1000, (days + 4).rem_euclid(7)]
}

pub fn time(parts: [f64; 7]) -> f64 {
    let [year, month, day, hours, minutes, seconds, milliseconds] = parts.map(f64::trunc);
    if !parts.iter().all(|part| part.is_finite()) || year.abs() > 1e6 || month.abs() > 1e7 {
        return f64::NAN;
    }
    let days = days_before(year as i64, month as i64) as f64 + day - 1.0;
    days * DAY as f64 + (hours * 3_600_000.0 + minutes * 60_000.0 + seconds * 1000.0 + milliseconds)
}

/// `style` is `iso`, `utc`, or else `date`, `time` or `date time`, with `local` before it for American style.
pub fn format(time: f64, style: &str) -> String {
    if time.is_nan() {
        return "Invalid Date".to_owned();
    }
    let [year, month, day, hours, minutes, seconds, milliseconds, weekday] = parts(time);
    let (weekday, month_name) = (WEEKDAYS[weekday as usize], MONTHS[month as usize]);
    let clock = format!("{hours:02}:{minutes:02}:{seconds:02}");
    let plain_year = if year < 0 { format!("{year:05}") } else { format!("{year:04}") };
    match style {
        "iso" => {
            let year = if (0..10_000).contains(&year) { plain_year } else { format!("{year:+07}") };
            format!("{year}-{:02}-{day:02}T{clock}.{milliseconds:03}Z", month + 1)
        }
        "local date" => format!("{}/{day}/{year}", month + 1),
        "local time" => format!("{}{} {}", (hours + 11) % 12 + 1, &clock[2..], if hours < 12 { "AM" } else { "PM" }),
        "local date time" => format!("{}, {}", format(time, "local date"), format(time, "local time")),
        "utc" => format!("{weekday}, {day:02} {month_name} {plain_year} {clock} GMT"),
        "date" => format!("{weekday} {month_name} {day:02} {plain_year}"),
        "time" => format!("{clock} GMT+0000 (Coordinated Universal Time)"),
        _ => format!("{} {}", format(time, "date"), format(time, "time")),
    }
}

/// Reads ISO dates, and those that name their month. `None` for other text with digits in it, which V8 guesses at.
pub fn parse(text: &str) -> Option<f64> {
    const CLOCK: &str = r"(?:[T ]+(?<h>\d\d?):(?<m>\d\d)(?::(?<s>\d\d)(?<f>\.\d+)?)?)?";
    const ZONE: &str = r" ?(?:Z|GMT|UTC)?(?:(?<sign>[+-])(?<zh>\d\d):?(?<zm>\d\d))?(?: \(.*\))?";
    const DATES: [&str; 3] = [
        r"(?<y>\d{4}|[+-]\d{6})(?:[-/](?<n>\d\d?)(?:[-/](?<d>\d\d?))?)?",
        r"(?:[a-z]+,? )?(?<d>\d\d?) (?<name>[a-z]{3})[a-z]*,? (?<y>-?\d{4,6})",
        r"(?:[a-z]+,? )?(?<name>[a-z]{3})[a-z]* (?<d>\d\d?),? (?<y>-?\d{4,6})",
    ];
    let matching = |date| regress::Regex::with_flags(&format!("^{date}{CLOCK}{ZONE}$"), "i").ok()?.find(text);
    let Some(found) = DATES.iter().find_map(matching) else {
        return (!text.contains(|c: char| c.is_ascii_digit())).then_some(f64::NAN);
    };
    let group = |name| found.named_group(name).map(|range| &text[range]);
    let number = |name, absent| group(name).and_then(|digits| digits.parse().ok()).unwrap_or(absent);
    let month = match group("name") {
        Some(name) => MONTHS.iter().position(|month| month.eq_ignore_ascii_case(name))? as f64,
        None => number("n", 1.0) - 1.0,
    };
    let [day, hours, minutes, seconds] = [number("d", 1.0), number("h", 0.0), number("m", 0.0), number("s", 0.0)];
    let in_day = hours * 60.0 + minutes + seconds / 60.0 <= 1440.0 && minutes < 60.0 && seconds < 60.0;
    if !(0.0..12.0).contains(&month) || !(1.0..32.0).contains(&day) || !in_day || group("y") == Some("-000000") {
        return Some(f64::NAN);
    }
    let offset = (number("zh", 0.0) * 60.0 + number("zm", 0.0)) * if group("sign") == Some("-") { -1.0 } else { 1.0 };
    let milliseconds = number("f", 0.0) * 1000.0 + 1e-6;
    Some(time([number("y", 0.0), month, day, hours, minutes - offset, seconds, milliseconds]))
}

//! Sends crowds of solid travellers through the set pieces and to random goals, and says how long they took.
//!
//!     cargo run --release -p surefoot-testing --example throng -- FIRST_SEED LAST_SEED [NAME...]
//!
//! A name is `cases`, `cases-2d`, `rooms`, `corridors` or `demo`; without one, all run. `THRONG_REFEREE=off` leaves out the
//! referee, which takes most of the time. A run that fails is saved in the temporary folder, as a scenario.

use std::collections::BTreeMap;
use std::error::Error;
use std::process::ExitCode;

use surefoot::{Vec2, Vec3};
use surefoot_testing::throng::{SETTINGS, cases, soak};

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let known = [&["cases", "cases-2d"][..], &SETTINGS].concat();
    let (seeds, names) = match &arguments[..] {
        [first, last, names @ ..] if names.iter().all(|name| known.contains(&&**name)) => {
            (first.parse()?..=last.parse()?, names)
        }
        _ => {
            return Err(format!(
                "usage: throng FIRST_SEED LAST_SEED [{}]...",
                known.join("|")
            )
            .into());
        }
    };
    let is_refereed = std::env::var("THRONG_REFEREE").as_deref() != Ok("off");
    // For each kind: the runs, those that failed, the sum of their times, and the longest.
    let mut tallies = BTreeMap::<String, (u32, u32, f64, f64)>::new();
    for &name in known
        .iter()
        .filter(|known| names.is_empty() || names.iter().any(|name| name == *known))
    {
        for seed in seeds.clone() {
            let is_flat = name == "cases-2d";
            for throng in if name.starts_with("cases") {
                cases(seed, is_flat)
            } else {
                vec![soak(name, seed)?]
            } {
                let verdict = if is_flat {
                    throng.judge::<Vec2>(is_refereed)?
                } else {
                    throng.judge::<Vec3>(is_refereed)?
                };
                let suffix = if is_flat { "-2d" } else { "" };
                if let Some(fault) = verdict.faults.first() {
                    let path = std::env::temp_dir().join(format!("{}{suffix}.toml", throng.name));
                    std::fs::write(&path, throng.scenario.to_toml())?;
                    println!(
                        "{}: {fault} ({} faults)",
                        path.display(),
                        verdict.faults.len()
                    );
                }
                let kind = throng.name.split('-').next().unwrap_or_default();
                let (runs, failed, sum, longest) =
                    tallies.entry(format!("{kind}{suffix}")).or_default();
                (*runs, *failed) = (*runs + 1, *failed + u32::from(!verdict.faults.is_empty()));
                (*sum, *longest) = (*sum + verdict.seconds, longest.max(verdict.seconds));
            }
        }
    }
    for (kind, &(runs, failed, sum, longest)) in &tallies {
        println!(
            "{kind}: {failed} of {runs} fail; all there after {:.1} s, at most {longest:.1}",
            sum / f64::from(runs)
        );
    }
    Ok(ExitCode::from(u8::from(
        tallies.is_empty() || tallies.values().any(|tally| tally.1 > 0),
    )))
}

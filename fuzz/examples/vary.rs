//! Runs a fuzz target on its seed files and on seeded variations of them, with no coverage to guide it.

use std::error::Error;
use std::ops::Range;
use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{env, fs, panic, process, thread};

const USAGE: &str = "usage: vary TARGET COUNT SEED FINDINGS [FILE...]";
/// An input takes milliseconds, so one that takes this long hangs, however busy the machine is.
const HANG: Duration = Duration::from_secs(60);
/// Enough for all the calls that a target makes.
const MOST_RANDOM_BYTES: usize = 600;
const ODD_NUMBERS: [&str; 12] = [
    "0",
    "1",
    "2",
    "7",
    "-1",
    "0.5",
    "255",
    "65536",
    "4294967295",
    "1e-30",
    "9e7",
    "1e39",
];

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [name, count, seed, findings, files @ ..] = &arguments[..] else {
        return Err(USAGE.into());
    };
    let target = surefoot_fuzz::target(name)?;
    let count: usize = count
        .parse()
        .map_err(|_| format!("COUNT is {count:?}, not a number"))?;
    let mut dice = Dice(
        seed.parse()
            .map_err(|_| format!("SEED is {seed:?}, not a number"))?,
    );
    let read = |file| fs::read(file).map_err(|error| format!("{file}: {error}"));
    let seeds = files.iter().map(read).collect::<Result<Vec<_>, _>>()?;

    // The target has a thread of its own, so that this one can notice a hang.
    let ((give, inputs), (tell, verdicts)) = (mpsc::channel::<Vec<u8>>(), mpsc::channel());
    thread::spawn(move || {
        let mut verdicts = inputs
            .iter()
            .map(|input| panic::catch_unwind(|| target(&input)).is_ok());
        verdicts.try_for_each(|verdict| tell.send(verdict))
    });

    let mut faults = 0;
    let varied = (0..count).map(|_| dice.input(&seeds));
    for (index, input) in seeds.iter().cloned().chain(varied).enumerate() {
        give.send(input.clone())?;
        let verdict = verdicts.recv_timeout(HANG);
        if verdict != Ok(true) {
            let path = Path::new(findings).join(format!("{name}-{seed}-{index}"));
            fs::create_dir_all(findings)?;
            fs::write(&path, input)?;
            faults += 1;
            if verdict == Err(RecvTimeoutError::Timeout) {
                eprintln!("it hangs: fuzz/check {name} {}", path.display());
                process::exit(1);
            }
            eprintln!("to see it again: fuzz/check {name} {}", path.display());
        }
    }
    println!("{name}: {faults} faults in {} inputs", seeds.len() + count);
    process::exit(i32::from(faults > 0));
}

/// A linear congruential generator, of which only the high bits are used.
struct Dice(u64);

impl Dice {
    /// From 0 to `most`, both included.
    fn up_to(&mut self, most: usize) -> usize {
        self.0 = self
            .0
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1);
        (self.0 >> 33) as usize % (most + 1)
    }

    fn byte(&mut self) -> u8 {
        self.up_to(u8::MAX.into()) as u8
    }

    fn pick<'a, T>(&mut self, choices: &'a [T]) -> &'a T {
        &choices[self.up_to(choices.len() - 1)]
    }

    /// A seed with a few changes; with no seeds, any bytes.
    fn input(&mut self, seeds: &[Vec<u8>]) -> Vec<u8> {
        if seeds.is_empty() {
            return (0..self.up_to(MOST_RANDOM_BYTES))
                .map(|_| self.byte())
                .collect();
        }
        let mut input = self.pick(seeds).clone();
        for _ in 0..=self.up_to(2) {
            let at = self.up_to(input.len());
            // Most changes keep the syntax whole, so that they get past the parser.
            let (range, patch) = match self.up_to(7) {
                0 => (at..input.len().min(at + 1), vec![self.byte()]),
                1 => (at..input.len().min(at + self.up_to(16)), Vec::new()),
                2 => (line(&input, at), Vec::new()),
                3 => {
                    let (other, start) = (self.pick(seeds), line(&input, at).start);
                    (
                        start..start,
                        other[line(other, self.up_to(other.len()))].into(),
                    )
                }
                _ => (
                    number(&input, at),
                    self.pick(&ODD_NUMBERS).as_bytes().into(),
                ),
            };
            input.splice(range, patch);
        }
        input
    }
}

/// The line that holds `at`, with its end.
fn line(text: &[u8], at: usize) -> Range<usize> {
    let start = text[..at].iter().rposition(|&byte| byte == b'\n');
    let end = text[at..].iter().position(|&byte| byte == b'\n');
    start.map_or(0, |start| start + 1)..end.map_or(text.len(), |end| at + end + 1)
}

/// The first number from `at` on, or the end of the text.
fn number(text: &[u8], at: usize) -> Range<usize> {
    let start = at
        + text[at..]
            .iter()
            .take_while(|byte| !byte.is_ascii_digit())
            .count();
    let digits = text[start..]
        .iter()
        .take_while(|&&byte| byte.is_ascii_digit() || byte == b'.');
    start..start + digits.count()
}

//! The playground on an X server of its own, with a hand on its keys and an eye on its numbers.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

/// Only a hang takes this long. Nothing waits for it to pass.
const PATIENCE: Duration = Duration::from_secs(240);

/// Ends with the test, however that ends.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub struct Desktop {
    program: Process,
    _server: Process,
    display: String,
    lines: Receiver<String>,
}

/// One line of `--print`.
#[derive(Debug)]
pub struct Frame(pub String);

impl Frame {
    /// Empty if the scene has no such number.
    pub fn text(&self, name: &str) -> &str {
        let mut fields = self.0.split('\t').filter_map(|field| field.split_once('='));
        fields
            .find(|field| field.0 == name)
            .map_or("", |field| field.1)
    }

    /// NaN if the scene has no such number.
    pub fn numbers<const N: usize>(&self, name: &str) -> [f32; N] {
        let mut parts = self.text(name).trim_end_matches('°').split(", ");
        [(); N].map(|()| {
            parts
                .next()
                .and_then(|part| part.parse().ok())
                .unwrap_or(f32::NAN)
        })
    }

    pub fn is_near<const N: usize>(&self, name: &str, wanted: [f32; N], within: f32) -> bool {
        let mut pairs = self.numbers::<N>(name).into_iter().zip(wanted);
        pairs.all(|(real, wanted)| (real - wanted).abs() <= within)
    }

    pub fn tick(&self) -> f32 {
        self.numbers::<1>("tick")[0]
    }
}

impl Desktop {
    /// A window of 640 by 360 that fills the screen, working in `folder`.
    pub fn open(arguments: &[&str], folder: &Path) -> Self {
        let mut server = Command::new("Xvfb");
        server.args("-displayfd 1 -screen 0 640x360x24 -nolisten tcp -noreset".split(' '));
        let mut server = Process(
            server
                .stdout(Stdio::piped())
                .spawn()
                .expect("Xvfb is installed"),
        );
        let mut numbers = BufReader::new(server.0.stdout.take().unwrap()).lines();
        let display = format!(":{}", numbers.next().expect("Xvfb starts").unwrap());

        let mut program = crate::playground();
        program
            .args(["--size", "640x360", "--plain", "--print"])
            .args(arguments);
        program
            .env("DISPLAY", &display)
            .env("WINIT_X11_SCALE_FACTOR", "1")
            .current_dir(folder);
        let mut program = Process(program.stdout(Stdio::piped()).spawn().unwrap());
        let (output, (sender, lines)) = (program.0.stdout.take().unwrap(), mpsc::channel());
        std::thread::spawn(move || {
            let mut lines = BufReader::new(output).lines().map_while(Result::ok);
            lines.try_for_each(|line| sender.send(line))
        });
        let desktop = Self {
            program,
            _server: server,
            display,
            lines,
        };
        desktop.until("a first frame", |_| true);
        desktop.send("search --sync --name surefoot windowfocus --sync");
        desktop
    }

    /// Gives xdotool these words.
    pub fn send(&self, words: &str) {
        let mut xdotool = Command::new("xdotool");
        let status = xdotool
            .args(words.split(' '))
            .env("DISPLAY", &self.display)
            .status();
        assert!(status.expect("xdotool is installed").success(), "{words}");
    }

    /// The next frame of which `holds` is true.
    pub fn until(&self, what: &str, mut holds: impl FnMut(&Frame) -> bool) -> Frame {
        let (deadline, mut last) = (Instant::now() + PATIENCE, None);
        while let Some(left) = deadline.checked_duration_since(Instant::now())
            && let Ok(frame) = self.lines.recv_timeout(left).map(Frame)
        {
            if holds(&frame) {
                return frame;
            }
            last = Some(frame);
        }
        panic!("waited in vain for {what}; the last frame was {last:?}");
    }

    /// Leaves by the key, and gives the last frame.
    pub fn quit(mut self) -> Frame {
        self.send("key Escape");
        let (deadline, mut last) = (Instant::now() + PATIENCE, String::new());
        while let Ok(line) = self.lines.recv_timeout(PATIENCE) {
            assert!(Instant::now() < deadline, "Escape did not close the window");
            last = line;
        }
        assert!(self.program.0.wait().unwrap().success());
        Frame(last)
    }
}

//! Keys and the mouse, turned into what the player wants.

use kiss3d::egui::{Pos2, Vec2 as Drag, pos2};
use kiss3d::event::{Action, Key, MouseButton, WindowEvent};
use surefoot::{Vec2, Vec3};

use crate::name::Name;

/// What the player wants of the hero in one tick, in the scenario's coordinates.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Intent {
    /// Of length 1, or zero.
    pub walk: Vec3,
    pub slowly: bool,
    /// Held from the press to the release.
    pub jump: bool,
    pub crouch: bool,
    pub drop: bool,
    /// What the mouse points at, level with the hero's feet.
    pub aim: Option<Vec3>,
}

impl Intent {
    pub fn walking(direction: impl Into<Vec3>) -> Self {
        Self {
            walk: direction.into().normalize_or_zero(),
            ..Self::default()
        }
    }

    pub fn moves(&self) -> bool {
        self.walk != Vec3::ZERO || self.jump || self.crouch || self.drop
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    Open(Name),
    Pause,
    Step,
    Restart,
    Save,
    Copy,
    Settings,
    Vectors,
    Switch,
    Teleport,
    Send,
    Map,
    Quit,
}

/// The keys that work in every scene, as the screen lists them.
pub const KEYS: &[(&str, &str)] = &[
    ("P", "pause"),
    ("N", "step"),
    ("Z", "rewind"),
    ("R", "restart"),
    ("K", "save a replay"),
    ("G", "settings"),
    ("V", "contacts"),
    ("T", "teleport"),
    ("click", "go there"),
    ("B", "map"),
    ("Esc", "quit"),
];

/// A press that moves further than this many points is a drag, and no click.
const CLICK: f32 = 4.0;

const DIGITS: [Key; 9] = [
    Key::Key1,
    Key::Key2,
    Key::Key3,
    Key::Key4,
    Key::Key5,
    Key::Key6,
    Key::Key7,
    Key::Key8,
    Key::Key9,
];

#[derive(Default)]
pub struct Controls {
    held: Vec<Key>,
    /// Pressed since the last tick: a tap counts even if it is over within one frame.
    tapped: Vec<Key>,
    dragging: bool,
    /// Where the left button went down, while that may still be a click.
    pressed_at: Option<Pos2>,
    pub pointer: Option<Pos2>,
    pub drag: Drag,
    pub wheel: f32,
}

impl Controls {
    /// `scale` is the pixels in a point. What goes to a panel can still release a key or a button.
    pub fn take(&mut self, event: WindowEvent, scale: f32, in_panel: bool) -> Option<Command> {
        match event {
            WindowEvent::Key(key, Action::Press, _) if !in_panel => return self.press(key),
            WindowEvent::Key(key, Action::Release, _) => self.held.retain(|&held| held != key),
            WindowEvent::MouseButton(button, action, _) if button != MouseButton::Button3 => {
                self.dragging = action == Action::Press && !in_panel;
                let is_left = button == MouseButton::Button1;
                let now = self.pointer.filter(|_| self.dragging && is_left);
                let before = std::mem::replace(&mut self.pressed_at, now);
                return before
                    .filter(|_| is_left && action == Action::Release)
                    .map(|_| Command::Send);
            }
            WindowEvent::CursorPos(x, y, _) => {
                let place = pos2(x as f32, y as f32) / scale;
                if self.dragging {
                    self.drag += place - self.pointer.unwrap_or(place);
                }
                self.pressed_at.take_if(|at| at.distance(place) > CLICK);
                self.pointer = Some(place);
            }
            WindowEvent::Scroll(_, y, _) if !in_panel => self.wheel += y as f32,
            _ => {}
        }
        None
    }

    fn press(&mut self, key: Key) -> Option<Command> {
        if self.held.contains(&key) {
            // The system repeats a key that is held.
            return (key == Key::N).then_some(Command::Step);
        }
        self.held.push(key);
        self.tapped.push(key);
        Some(match key {
            Key::P => Command::Pause,
            Key::N => Command::Step,
            Key::R => Command::Restart,
            Key::K => Command::Save,
            Key::G => Command::Settings,
            Key::V => Command::Vectors,
            Key::M => Command::Switch,
            Key::B => Command::Map,
            Key::T => Command::Teleport,
            Key::Escape => Command::Quit,
            _ => Command::Open(Name::ALL[DIGITS.iter().position(|&digit| digit == key)?]),
        })
    }

    pub fn forget_taps(&mut self) {
        self.tapped.clear();
    }

    fn any(&self, keys: &[Key]) -> bool {
        self.held
            .iter()
            .chain(&self.tapped)
            .any(|key| keys.contains(key))
    }

    pub fn is_rewinding(&self) -> bool {
        self.any(&[Key::Z])
    }

    /// `walk` turns the keys' right and ahead into a direction.
    pub fn intent(&self, walk: impl FnOnce(Vec2) -> Vec3, aim: Option<Vec3>) -> Intent {
        let axis = |less, more| f32::from(self.any(more)) - f32::from(self.any(less));
        let right = axis(&[Key::A, Key::Left], &[Key::D, Key::Right]);
        let ahead = axis(&[Key::S, Key::Down], &[Key::W, Key::Up]);
        Intent {
            walk: walk(Vec2::new(right, ahead)),
            slowly: self.any(&[Key::LShift, Key::RShift]),
            jump: self.any(&[Key::Space]),
            crouch: self.any(&[Key::C]),
            drop: self.any(&[Key::Q]),
            aim,
        }
    }
}

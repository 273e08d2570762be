//! The frame loop: input, ticks, panels, picture.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use kiss3d::egui::{LayerId, vec2};
use kiss3d::window::Window;
use surefoot::{Filter, Vec3};
use surefoot_scene::Space;

use crate::controls::{Command, Controls};
use crate::error::Result;
use crate::hud::{self, Settings, Status};
use crate::lens::Lens;
use crate::name::Name;
use crate::options::Options;
use crate::render::{self, Renderer};
use crate::scenes;
use crate::session::{Opened, Session};
use crate::sketch::Sketch;
use crate::view::HERO;

/// A slower frame makes the scene slow down, rather than fall ever further behind.
const LONGEST_FRAME: f32 = 0.25;
const MOST_STEPPING: Duration = Duration::from_millis(50);
/// For how long a notice stays.
const NOTICE_SECONDS: f32 = 8.0;
/// Degrees for each point of a drag, and the share of the distance for each unit of the wheel.
const ORBIT: f32 = 0.3;
const ZOOM: f32 = 0.01;

pub struct App<'a> {
    options: &'a Options,
    window: Window,
    controls: Controls,
    /// Kept, because on X11 what was copied goes with it.
    clipboard: Option<arboard::Clipboard>,
}

/// One scene on the screen.
struct Showing<V: Space> {
    session: Session<V>,
    renderer: Renderer,
    status: Status,
    contacts: bool,
    notice_left: f32,
    /// Seconds that have passed and are not yet stepped.
    owed: f32,
    lens: Lens,
}

enum Next {
    Scene(Name),
    File(PathBuf),
    Quit,
}

impl<'a> App<'a> {
    pub fn new(options: &'a Options) -> Result<Self> {
        let window = render::open(
            options.size,
            options.screenshot.is_none(),
            options.quality(),
        )?;
        hud::style(window.egui_context());
        Ok(Self {
            options,
            window,
            controls: Controls::default(),
            clipboard: None,
        })
    }

    pub fn run(mut self, first: Opened) -> Result {
        let mut next = Some(first);
        while let Some(opened) = next {
            next = match opened {
                Opened::Flat(session) => self.show(*session)?,
                Opened::Solid(session) => self.show(*session)?,
            };
        }
        Ok(())
    }

    /// Shows one scene, and gives the next.
    fn show<V: Space>(&mut self, mut session: Session<V>) -> Result<Option<Opened>> {
        if self.options.map
            && let Err(error) = session.toggle_map()
        {
            let _ = writeln!(std::io::stderr(), "{error}");
        }
        let mut showing = Showing {
            renderer: Renderer::new(&mut self.window, &session),
            status: Status {
                paused: false,
                shows_settings: self.options.settings,
                settings: Settings::of(&session.scene.scenario),
                speed: session.speed,
                notice: None,
            },
            contacts: self.options.contacts,
            notice_left: 0.0,
            owed: 0.0,
            lens: session.lens(0.0, vec2(1.0, 1.0)),
            session,
        };
        if let Some(path) = &self.options.screenshot {
            return self.photograph(&mut showing, path).map(|()| None);
        }
        let mut last = Instant::now();
        loop {
            let dt = std::mem::replace(&mut last, Instant::now()).elapsed();
            let opened = match self.frame(&mut showing, dt.as_secs_f32().min(LONGEST_FRAME)) {
                None => continue,
                Some(Next::Quit) => return Ok(None),
                Some(Next::Scene(name)) => scenes::open(name),
                Some(Next::File(path)) => scenes::from_file(&path, &self.options.level),
            };
            match opened {
                Ok(opened) => return Ok(Some(opened)),
                Err(error) => showing.tell(error),
            }
        }
    }

    fn photograph<V: Space>(&mut self, showing: &mut Showing<V>, path: &Path) -> Result {
        showing.session.rehearse(self.options.seconds)?;
        // The panels take two frames to find their sizes.
        for _ in 0..2 {
            self.paint(showing, 1.0);
            render::present_painting(&mut self.window);
        }
        self.draw(showing, 1.0);
        render::save_picture(&self.window, path)
    }

    fn frame<V: Space>(&mut self, showing: &mut Showing<V>, dt: f32) -> Option<Next> {
        let mut commands = self.read_events();
        let (drag, wheel) = (
            std::mem::take(&mut self.controls.drag),
            std::mem::take(&mut self.controls.wheel),
        );
        showing.session.camera.orbit(drag.x * ORBIT, drag.y * ORBIT);
        showing
            .session
            .camera
            .zoom((-wheel * ZOOM).exp(), showing.session.scene.metre);
        if let Err(error) = self.advance(showing, dt) {
            showing.status.paused = true;
            showing.tell(error);
        }
        showing.notice_left -= dt;
        showing.status.notice.take_if(|_| showing.notice_left < 0.0);
        commands.extend(self.draw(showing, dt));
        self.apply_settings(showing);
        for command in commands {
            match self.obey(showing, command) {
                Ok(None) => {}
                Ok(next) => return next,
                Err(error) => showing.tell(error),
            }
        }
        self.window.dropped_files().pop().map(Next::File)
    }

    fn read_events(&mut self) -> Vec<Command> {
        let (scale, mut commands) = (self.window.scale_factor() as f32, Vec::new());
        let (typing, pointing) = (
            self.window.egui_context().text_edit_focused(),
            self.window.is_egui_capturing_mouse(),
        );
        for event in self.window.events().iter() {
            let in_panel = if event.value.is_keyboard_event() {
                typing
            } else {
                pointing
            };
            commands.extend(self.controls.take(event.value, scale, in_panel));
        }
        commands
    }

    fn advance<V: Space>(&mut self, showing: &mut Showing<V>, dt: f32) -> Result {
        let (tick, started) = (showing.session.runner().scenario().dt(), Instant::now());
        let rewinding = self.controls.is_rewinding();
        if showing.status.paused && !rewinding {
            self.controls.forget_taps();
            (showing.owed, showing.session.between) = (tick, 1.0);
            return Ok(());
        }
        showing.owed += dt;
        while showing.owed >= tick && started.elapsed() < MOST_STEPPING {
            showing.owed -= tick;
            if rewinding {
                self.controls.forget_taps();
                showing.session.rewind()?;
            } else if !showing.status.paused {
                self.tick(showing)?;
            }
        }
        showing.owed %= tick;
        showing.session.between = showing.owed / tick;
        Ok(())
    }

    fn tick<V: Space>(&mut self, showing: &mut Showing<V>) -> Result {
        let session = &mut showing.session;
        let (scenario, hero) = (
            session.runner().scenario(),
            &session.runner().characters()[HERO],
        );
        let aim = |place| {
            showing
                .lens
                .on_plane(place, hero.position().to_vec3(), scenario.up_direction())
        };
        let walk = |stick| session.camera.walk(scenario, stick);
        let intent = self
            .controls
            .intent(walk, self.controls.pointer.and_then(aim));
        self.controls.forget_taps();
        session.tick(&intent)?;
        if session.is_over() {
            showing.status.paused = true;
            showing.tell("The scenario has ended. R plays it again, and P goes on.");
        }
        Ok(())
    }

    /// Paints the panels and the marks, and gives what was clicked.
    fn paint<V: Space>(&mut self, showing: &mut Showing<V>, dt: f32) -> (Sketch, Option<Command>) {
        let Showing {
            session,
            renderer,
            status,
            lens,
            ..
        } = showing;
        let pixels = vec2(
            self.window.width().max(1) as f32,
            self.window.height().max(1) as f32,
        );
        *lens = session.lens(dt, pixels / self.window.scale_factor() as f32);
        let (sketch, mut outcome) = (
            session.sketch(lens, showing.contacts),
            hud::Outcome::default(),
        );
        self.window.draw_ui(|context| {
            if !self.options.bare {
                outcome = hud::show(context, session, &sketch, status);
            }
            let painter = context.layer_painter(LayerId::background());
            renderer.paint(&painter, session, lens, &sketch, &outcome.panels);
        });
        (sketch, outcome.command)
    }

    fn draw<V: Space>(&mut self, showing: &mut Showing<V>, dt: f32) -> Option<Command> {
        let (sketch, clicked) = self.paint(showing, dt);
        let paused = showing.status.paused;
        let Showing {
            session,
            renderer,
            lens,
            ..
        } = showing;
        let is_open = renderer.present(&mut self.window, session, lens, &sketch);
        let print = || {
            writeln!(
                std::io::stdout(),
                "paused={paused}\t{}",
                session.numbers(&sketch)
            )
        };
        let is_read = !self.options.print || print().is_ok();
        if is_open && is_read {
            clicked
        } else {
            Some(Command::Quit)
        }
    }

    /// A change starts a new run, which builds the world again, so it waits until a slider is let go.
    fn apply_settings<V: Space>(&mut self, showing: &mut Showing<V>) {
        let (settings, session) = (&mut showing.status.settings, &mut showing.session);
        session.speed = showing.status.speed;
        let in_force = Settings::of(&session.scene.scenario);
        if *settings == in_force || self.window.egui_context().egui_is_using_pointer() {
            return;
        }
        let adjusted = session.adjust(|scenario| settings.apply(scenario));
        *settings = Settings::of(&session.scene.scenario);
        match adjusted {
            Ok(()) => showing.renderer = Renderer::new(&mut self.window, session),
            Err(error) => showing.tell(error),
        }
    }

    fn obey<V: Space>(
        &mut self,
        showing: &mut Showing<V>,
        command: Command,
    ) -> Result<Option<Next>> {
        match command {
            Command::Open(name) => return Ok(Some(Next::Scene(name))),
            Command::Quit => return Ok(Some(Next::Quit)),
            Command::Pause => showing.status.paused ^= true,
            Command::Settings => showing.status.shows_settings ^= true,
            Command::Vectors => showing.contacts ^= true,
            Command::Switch => showing.session.switch(),
            Command::Step => {
                showing.status.paused = true;
                self.tick(showing)?;
            }
            Command::Restart => {
                showing.session.restart()?;
                (showing.status.paused, showing.status.notice) = (false, None);
            }
            Command::Teleport => {
                let place = self
                    .pointed_at(showing)
                    .ok_or("Point at the level to teleport there.")?;
                showing.session.teleport(place)?;
            }
            Command::Send => {
                if let Some(place) = self.pointed_at(showing) {
                    showing.session.send(place)?;
                    showing.status.notice = None;
                }
            }
            Command::Map => showing.session.toggle_map()?,
            Command::Save => {
                let replay = showing.session.replay()?;
                let (path, seconds) = (replay.save(Path::new("."))?, replay.scenario.seconds);
                let (path, hash) = (path.display(), replay.hash);
                showing.tell(format!("Saved {seconds:.1} seconds. `surefoot run {path}` plays them to the hash {hash:016x}."));
            }
            Command::Copy => {
                let text = showing.status.settings.to_toml(showing.status.speed);
                write!(std::io::stdout(), "{text}")?;
                self.clipboard = self
                    .clipboard
                    .take()
                    .or_else(|| arboard::Clipboard::new().ok());
                let copied = self
                    .clipboard
                    .as_mut()
                    .is_some_and(|clipboard| clipboard.set_text(text).is_ok());
                showing.tell(if copied {
                    "Copied, and printed in the terminal."
                } else {
                    "There is no clipboard. The text is in the terminal."
                });
            }
        }
        Ok(None)
    }

    /// A place for the hero's feet under the mouse.
    fn pointed_at<V: Space>(&self, showing: &Showing<V>) -> Option<Vec3> {
        let ((origin, direction), runner) = (
            showing.lens.ray(self.controls.pointer?),
            showing.session.runner(),
        );
        if V::DIMENSIONS == 2 {
            return Some(origin);
        }
        let hit = runner.world().cast_ray(
            V::from_vec3(origin),
            V::from_vec3(direction),
            f32::INFINITY,
            Filter::ALL,
        )?;
        Some((hit.point + hit.normal * runner.characters()[HERO].radius()).to_vec3())
    }
}

impl<V: Space> Showing<V> {
    /// On the screen for a while, and in the terminal for good.
    fn tell(&mut self, notice: impl ToString) {
        let notice = notice.to_string();
        let _ = writeln!(std::io::stderr(), "{notice}");
        (self.status.notice, self.notice_left) = (Some(notice), NOTICE_SECONDS);
    }
}

//! The node that draws what the others see.

use surefoot::draw::Drawing;

use super::agent::Agent;
use super::body::Body;
use super::child::family;
use super::mirror::Mirror;
use super::senses::Senses;
use super::*;

/// Half the width of the cross that marks a point.
const MARK: f32 = 0.06 * METRE;
const LEVEL_COLOR: Color = Color::from_rgb(0.55, 0.55, 0.6);

twin!(
    #[derive(GodotClass)]
    #[twin(SurefootDebug2D(Node2D), SurefootDebug3D(Node3D), init)]
    /// While the game runs and it is visible, draws what the addon's nodes under its parent collide with, see and plan.
    pub struct Debug {
        /// Each body's outline, in blue.
        #[export]
        #[init(val = true)]
        show_bodies: bool,
        /// Its ground in green or if steep orange, and what it ran into in red.
        #[export]
        #[init(val = true)]
        show_contacts: bool,
        /// What each eye sees at its own height, in amber.
        #[export]
        #[init(val = true)]
        show_sight: bool,
        /// The way from each agent to its goal, in dark blue.
        #[export]
        #[init(val = true)]
        show_routes: bool,
        /// The cells of the first agent's map in teal, and its jumps and drops in pink.
        #[export]
        show_map: bool,
        /// Every edge of the addon's copy of the level, in grey. It is slow in a large level.
        #[export]
        show_level: bool,

        drawing: Drawing<V>,
        lines: Vec<([Vector; 2], Color)>,
        canvas: Canvas,
        base: Base<Spatial>,
    }
);

twin!(
    impl Twin<INode2D, INode3D> for Debug {
        fn on_notification(&mut self, what: Notification) {
            if what == Notification::ENTER_TREE {
                self.base_mut().set_process_internal(true);
            } else if what == Notification::INTERNAL_PROCESS && self.base().is_visible_in_tree() {
                self.gather();
                let (mut canvas, lines) = (std::mem::take(&mut self.canvas), std::mem::take(&mut self.lines));
                canvas.paint(&mut self.base_mut(), &lines);
                (self.canvas, self.lines) = (canvas, lines);
            }
        }
    }
);

#[godot_api]
impl Debug {
    /// The two ends of each line of its last frame, in global coordinates.
    #[func]
    fn get_lines(&self) -> Points {
        self.lines.iter().flat_map(|line| line.0).collect()
    }
}

impl Debug {
    fn gather(&mut self) {
        self.drawing.clear();
        self.lines.clear();
        let Ok(mirror) = Mirror::of(&self.to_gd().upcast()) else {
            return;
        };
        let mut lacks_map = self.show_map;
        for node in family(&self.base()) {
            match_class! { node,
                body @ Body => self.add_body(&body.bind()),
                senses @ Senses => self.add_senses(&senses.bind(), &mirror),
                agent @ Agent => self.add_agent(&agent.bind(), std::mem::take(&mut lacks_map)),
                _ => {},
            }
        }
        if self.show_level {
            let level = mirror.level.borrow();
            let edges = level
                .world()
                .parts()
                .flat_map(|part| Canvas::edges(level.world(), part));
            self.lines
                .extend(edges.map(|ends| (ends.map(gd), LEVEL_COLOR)));
        }
        let color = |color: surefoot::draw::Color| {
            let [red, green, blue] = color.to_array();
            Color::from_rgba8(red, green, blue, u8::MAX)
        };
        self.lines.extend(
            self.drawing
                .lines()
                .iter()
                .map(|line| ([gd(line.from), gd(line.to)], color(line.color))),
        );
        for point in self.drawing.points() {
            let middle = gd(point.position);
            self.lines.extend(axes().map(|axis| {
                (
                    [middle - axis * MARK, middle + axis * MARK],
                    color(point.color),
                )
            }));
        }
    }

    fn add_body(&mut self, body: &Body) {
        let walker = body.walker.borrow();
        if self.show_bodies {
            self.drawing.body(&walker.character);
        }
        if self.show_contacts {
            self.drawing
                .contacts(&walker.character, &walker.outcome.report);
        }
    }

    fn add_agent(&mut self, agent: &Agent, with_map: bool) {
        agent.with_map(|map, start, goal| {
            if with_map {
                self.drawing.map(map);
            }
            if let Some(Ok(route)) = goal
                .filter(|_| self.show_routes)
                .map(|goal| map.route(start, goal))
            {
                self.drawing.route(&route);
            }
        });
    }

    fn add_senses(&mut self, senses: &Senses, mirror: &Mirror) {
        if let (true, Ok(sight)) = (self.show_sight, senses.sight()) {
            self.drawing
                .cone(&sight, mirror.level.borrow().world(), senses.eye());
        }
    }
}

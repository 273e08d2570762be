//! The moves that are tried beyond the map, and making one with the real walker.

use std::borrow::Cow;
use std::sync::Arc;

use surefoot::{Character, CharacterState, Vec3, Wish, World};

use super::calls::Arrangement;
use super::setting::Setting;
use crate::Space;
use crate::scenario::Move;

/// A walk that has not left its cell goes on for up to this many times its length, to slide round a door post.
const PERSISTENCE: u32 = 3;
/// A run-up looks this many cells ahead for the edge.
const RUN_UP: f32 = 2.0;
/// A tick that moves the body less than this share of its wish has got nowhere.
const STOPPED: f32 = 0.02;

/// A move from a standing place. Each ends when the body stands again.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Plan {
    /// Waits for the ground.
    Settle,
    /// Walks this far. If the ground ends, it either keeps going or lets go and drops straight.
    Walk { way: Vec3, lets_go: bool },
    /// Jumps at once.
    Jump(Vec3),
    /// Runs to the very edge, and jumps from there.
    Leap(Vec3),
    /// Jumps straight up, and steers from halfway to the top: round an overhang.
    Climb(Vec3),
    /// Falls through a one-way platform.
    Drop,
    /// Stands still while a machine runs one of its legs, and so rides it if it stands on it.
    Call { machine: usize, leg: usize },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum End {
    Stands,
    Out,
    /// Still in the air after far longer than any fall.
    Adrift,
    /// Crushed or swallowed by a machine: where that leaves the body says nothing about the level.
    Crushed,
}

/// A body to try moves with, and the record of its last one.
pub(super) struct Trial<'a, V: Space> {
    pub setting: &'a Setting<V>,
    pub body: Character<V>,
    /// A copy, once a machine has moved in it.
    pub world: Cow<'a, World<V>>,
    /// Where the machines stand in that world.
    pub arrangement: Arc<Arrangement<V>>,
    /// Where it was after each tick.
    pub path: Vec<Vec3>,
    /// Its input on each tick.
    pub inputs: Vec<Move>,
    /// The index in the path from which it was off the ground.
    pub took_off: Option<usize>,
}

impl<'a, V: Space> Trial<'a, V> {
    pub fn new(setting: &'a Setting<V>) -> Self {
        let body = setting.body.clone();
        Self {
            setting,
            body,
            world: Cow::Borrowed(&setting.world),
            arrangement: setting.arrangement.clone(),
            path: Vec::new(),
            inputs: Vec::new(),
            took_off: None,
        }
    }

    /// Puts the machines where they once stood.
    pub fn arrange(&mut self, arrangement: &Arc<Arrangement<V>>) {
        if !Arc::ptr_eq(&self.arrangement, arrangement) {
            // It cannot refuse poses that it has had.
            let _ = self.world.to_mut().restore_poses(&arrangement.poses);
            self.arrangement = arrangement.clone();
        }
    }

    pub fn make(
        &mut self,
        (from, arrangement): (CharacterState<V>, &Arc<Arrangement<V>>),
        plan: Plan,
    ) -> End {
        self.arrange(arrangement);
        self.body.restore(from);
        self.go_on(plan)
    }

    /// Forgets the last move.
    pub fn begin(&mut self) {
        self.path.clear();
        self.inputs.clear();
        self.took_off = None;
    }

    /// Makes a move from where the body is.
    pub fn go_on(&mut self, plan: Plan) -> End {
        self.begin();
        let jump = self.setting.jump;
        let held = match plan {
            Plan::Settle | Plan::Drop => {
                self.step(Move {
                    drop: plan == Plan::Drop,
                    ..Move::default()
                });
                Vec3::ZERO
            }
            Plan::Walk { way, lets_go } => {
                self.walk(way);
                let speed = if lets_go { 0.0 } else { self.setting.speed };
                way.normalize_or_zero() * speed
            }
            Plan::Jump(velocity) | Plan::Leap(velocity) => {
                if plan == Plan::Leap(velocity) {
                    self.run_up(velocity.normalize_or_zero());
                }
                self.step(Move::new(0.0, velocity).jumping(jump));
                velocity
            }
            Plan::Call { machine, leg } => {
                if !self.call(machine, leg) {
                    return End::Crushed;
                }
                Vec3::ZERO
            }
            Plan::Climb(velocity) => {
                self.step(Move::default().jumping(jump));
                while self.body.vertical_speed() > jump / 2.0 {
                    self.step(Move::default());
                }
                velocity
            }
        };
        self.come_down(held)
    }

    pub fn position(&self) -> Vec3 {
        self.body.position().to_vec3()
    }

    /// Whether the last move fell, or left the level, where that is meant.
    pub fn was_intended(&self, end: End) -> bool {
        let from = self.took_off.or((end == End::Out).then_some(0));
        from.is_some_and(|from| {
            self.path[from..]
                .iter()
                .any(|&at| self.setting.is_intended(at))
        })
    }

    pub fn stands(&self) -> bool {
        self.body.is_grounded() || self.setting.scene.is_top_down()
    }

    /// Whether the body is still unharmed.
    pub fn step(&mut self, input: Move) -> bool {
        let wish = Wish::walk(V::from_vec3(input.velocity)).jump(input.jump);
        let wish = if input.drop {
            wish.drop_through()
        } else {
            wish
        };
        let report = self.body.step(&self.world, wish, self.setting.scene.dt());
        if !self.stands() {
            self.took_off.get_or_insert(self.path.len());
        }
        self.path.push(self.position());
        self.inputs.push(input);
        report.crushed.is_none() && report.enclosed.is_none()
    }

    /// Whether the body comes through it unharmed.
    fn call(&mut self, index: usize, leg: usize) -> bool {
        let (scene, machine) = (&self.setting.scene, &self.setting.machines[index]);
        let leg = machine.legs[leg];
        let is_unharmed = machine.run(scene, leg).all(|key| {
            machine.put(scene, self.world.to_mut(), &key).is_ok() && self.step(Move::default())
        });
        let mut stops = self.arrangement.stops.clone();
        stops[index] = leg.to;
        let poses = self.world.poses();
        self.arrangement = Arc::new(Arrangement { stops, poses });
        is_unharmed
    }

    /// The velocity and the whole number of ticks that cover a way at no more than the speed.
    fn pace(&self, way: Vec3) -> (Move, u32) {
        let dt = self.setting.scene.dt();
        let ticks = (way.length() / (self.setting.speed * dt)).ceil().max(1.0);
        (Move::new(0.0, way / (ticks * dt)), ticks as u32)
    }

    /// Walks straight to above or below a point, whatever happens on the way.
    pub fn make_for(&mut self, point: Vec3) {
        let (input, ticks) = self.pace(self.setting.grid.level(point - self.position()));
        (0..ticks).for_each(|_| _ = self.step(input.clone()));
    }

    fn walk(&mut self, way: Vec3) {
        let (grid, (input, ticks)) = (&self.setting.grid, self.pace(way));
        let (home, least) = (
            grid.cell(self.position()),
            STOPPED * way.length() / ticks as f32,
        );
        for tick in 1..=PERSISTENCE * ticks {
            let before = self.position();
            self.step(input.clone());
            let arrived = tick >= ticks && grid.cell(self.position()) != home;
            if arrived || !self.stands() || self.position().distance(before) < least {
                break;
            }
        }
    }

    /// Walks up to the last tick that is on the ground.
    fn run_up(&mut self, direction: Vec3) {
        let (input, ticks) = self.pace(direction * (RUN_UP * self.setting.grid.width));
        for _ in 0..ticks {
            let before = self.body.state();
            self.step(input.clone());
            if self.took_off.take().is_some() {
                self.body.restore(before);
                self.path.pop();
                self.inputs.pop();
                break;
            }
        }
    }

    pub fn come_down(&mut self, velocity: Vec3) -> End {
        for tick in 0..=self.setting.patience {
            if self.setting.is_out(self.position()) {
                return End::Out;
            }
            if self.stands() {
                return End::Stands;
            }
            // Pressing into a crease may hold a body up for ever.
            let lets_go = tick > self.setting.patience / 2;
            self.step(Move::new(0.0, if lets_go { Vec3::ZERO } else { velocity }));
        }
        End::Adrift
    }
}

//! No number that a caller passes makes a body panic, hang or turn NaN.

use surefoot::*;

use crate::dice::Dice;
use crate::stage::*;

const NASTY: [f32; 12] = [
    f32::NAN,
    f32::INFINITY,
    f32::NEG_INFINITY,
    f32::MAX,
    f32::MIN,
    1e-42,
    1e-12,
    0.0,
    -0.0,
    -1.0,
    9e7,
    1e12,
];

pub struct Numbers(pub Dice);

impl Numbers {
    /// Mostly `usual`, so that the nasty ones meet a body in every situation.
    pub fn or(&mut self, usual: f32) -> f32 {
        *NASTY.get(self.0.below(5 * NASTY.len())).unwrap_or(&usual)
    }

    pub fn vector<V: Vector>(&mut self, size: f32) -> V {
        let usual = self.0.point(size).to_array();
        V::from_vec3(usual.map(|usual| self.or(usual)).into())
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.0.below(count) == 0
    }

    pub fn config(&mut self, flat: bool) -> Config {
        let config = match self.0.below(4) {
            0 => Config::top_down(self.or(0.4)),
            1 if flat => Config::default().corner_radius(self.or(0.1)),
            2 => Config::default()
                .max_drop(self.or(0.5))
                .radius(self.or(0.3)),
            _ => Config::default().height(self.or(1.8)).flat_foot(true),
        };
        config
            .max_slope(self.or(50.0))
            .step_height(self.or(0.3))
            .gravity(self.or(20.0))
            .corner_nudge(self.or(0.1))
            .speed_along_slope(self.one_in(2))
            .solid(true)
            .strength(self.or(1.0))
    }

    fn motor_config(&mut self) -> MotorConfig {
        MotorConfig::default()
            .speed(self.or(6.0))
            .acceleration(self.or(40.0))
            .braking(self.or(40.0))
            .air_control(self.or(0.5))
            .jump_height(self.or(1.0))
            .short_jump_height(self.or(0.2))
            .grace_time(self.or(0.1))
            .buffer_time(self.or(0.1))
            .turn_speed(self.or(500.0))
            .friction(0, self.or(1.0))
    }

    pub fn wish<V: Vector>(&mut self) -> Wish<V> {
        let velocity: V = self.vector(6.0);
        match self.0.below(5) {
            0 => Wish::launch(velocity),
            1 => Wish::free(velocity),
            2 => Wish::default().displace(self.vector::<V>(0.2)),
            3 => Wish::walk(velocity).drop_through(),
            _ => Wish::walk(velocity).jump(self.or(5.0)),
        }
    }

    /// Setters may refuse. What they accept must do no harm.
    fn meddle<V: Vector>(&mut self, body: &mut Character<V>, motor: &mut Motor<V>) {
        let _ = match self.0.below(12) {
            0 => body.set_config(self.config(V::DIMENSIONS == 2)),
            1 => body.set_up(self.vector::<V>(1.0)),
            2 => body.set_height(self.or(1.0)),
            3..=5 => body.teleport(self.vector::<V>(2.0)),
            6 => motor.set_config(self.motor_config()),
            7 => motor.set_facing(self.vector::<V>(1.0)),
            8 => return motor.knock_back(self.vector::<V>(9.0), self.or(0.1)),
            _ => Ok(()),
        };
    }
}

#[track_caller]
fn check<V: Vector>(body: &Character<V>, motor: &Motor<V>, report: &Report<V>) {
    let bumps: Vec<_> = body.bumps().collect();
    let all = format!("{report:?} {bumps:?}");
    assert!(!all.contains("NaN") && !all.contains("inf"), "{all}");
    // Reading refuses whatever is not finite, and must take whatever can really come about.
    let (state, drive) = (body.state(), motor.state());
    assert_eq!(CharacterState::from_bytes(&state.to_bytes()), Ok(state));
    assert_eq!(MotorState::from_bytes(&drive.to_bytes()), Ok(drive));
}

fn abuse<V: Vector>(mut world: World<V>, platform: Part<V>, seed: u64) {
    let parts =
        [platform.clone(), platform.trigger()].map(|part| world.add(part.moving()).unwrap());
    let mut numbers = Numbers(Dice::new(seed));
    let body = Character::new(Config::default().solid(true), V::default()).unwrap();
    let (mut bodies, mut motors) = (vec![body; 2], vec![Motor::default(); 2]);
    let (mut crowd, mut triggers) = (Crowd::new(), Triggers::new());
    for _ in 0..40 {
        let (dt, pose) = (numbers.or(DT), Pose::at(numbers.vector::<V>(0.3)));
        for part in parts {
            let asked = world.would_hit(part, pose, &bodies);
            assert_eq!(asked.is_ok(), world.move_part(part, pose).is_ok());
        }
        for (body, motor) in bodies.iter_mut().zip(&mut motors) {
            numbers.meddle(body, motor);
        }
        let input = MotorInput::new(numbers.vector::<V>(1.0)).jump(numbers.one_in(2));
        let driven = motors[0].wish(&bodies[0], input.speed(numbers.or(5.0)), dt);
        let reports = crowd.step(&world, &mut bodies, &[driven, numbers.wish()], dt);
        for ((body, motor), report) in bodies.iter().zip(&mut motors).zip(reports) {
            motor.take_report(body, report);
            check(body, motor, report);
        }
        triggers.update(&world, (0..).zip(&bodies));
        assert!(TriggersState::from_bytes(&triggers.state().to_bytes()).is_ok());
        let ledge = bodies[1].ledge(&world, numbers.or(1.0), numbers.or(1.0));
        let [from, way]: [V; 2] = [(); 2].map(|()| numbers.vector(2.0));
        let hit = crowd.bodies(&bodies).cast_ray(from, way, numbers.or(9.0));
        assert!(!format!("{ledge:?} {hit:?}").contains("NaN"));
    }
}

const VALLEY: [[f32; 2]; 6] = [
    [-5.0, 5.0],
    [-3.0, -1.0],
    [1.0, -1.0],
    [1.0, -0.8],
    [4.0, 0.0],
    [4.0, 5.0],
];

#[test]
fn hostile_numbers_do_no_harm_in_3d() {
    for seed in 0..20 {
        abuse(
            world_of([profile(&VALLEY)]),
            block([-1.0; 3], [1.0, -0.5, 1.0]),
            seed,
        );
    }
}

#[test]
fn hostile_numbers_do_no_harm_in_2d() {
    for seed in 0..20 {
        abuse(
            world_of([line(&VALLEY)]),
            rectangle([-1.0; 2], [1.0, -0.5]),
            seed,
        );
    }
}

#[test]
fn a_bad_setting_or_place_is_refused_by_name() {
    let config = Config::default();
    for (config, x, name) in [
        (config.radius(0.0), 0.0, "radius"),
        (config.height(0.5), 0.0, "height"),
        (config.max_slope(90.0), 0.0, "max_slope"),
        (config.gravity(f32::NAN), 0.0, "gravity"),
        (config.step_height(-1.0), 0.0, "step_height"),
        (config, f32::INFINITY, "position"),
    ] {
        let error = Character2::new(config, [x, 0.0]).unwrap_err().to_string();
        assert!(error.contains(name), "{error}");
    }
}

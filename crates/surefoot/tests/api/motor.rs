//! The motor and the fixed step.

use surefoot::*;

use crate::near::near;
use crate::stage::*;

struct Player<V: Vector = Vec3> {
    world: World<V>,
    body: Character<V>,
    motor: Motor<V>,
    rate: f32,
}

impl Player {
    fn new(parts: impl IntoIterator<Item = Part>, config: MotorConfig, rate: f32) -> Self {
        let world = world_of(parts);
        Self {
            body: person(&world, Vec3::ZERO),
            motor: Motor::new(config).unwrap(),
            world,
            rate,
        }
    }

    fn on_floor(rate: f32) -> Self {
        Self::new([floor()], MotorConfig::default(), rate)
    }
}

impl<V: Vector> Player<V> {
    fn tick(&mut self, input: MotorInput<V>) -> Report<V> {
        self.motor
            .step(&mut self.body, &self.world, input, 1.0 / self.rate)
    }

    /// Gives the greatest y on the way.
    fn hold(&mut self, input: MotorInput<V>, seconds: f32) -> f32 {
        (0..(seconds * self.rate).round() as u32).fold(f32::MIN, |top, _| {
            self.tick(input);
            top.max(self.body.position().to_vec3().y)
        })
    }

    fn hold_until(&mut self, input: MotorInput<V>, done: impl Fn(&Self, Report<V>) -> bool) {
        let happened = (0..2000).any(|_| {
            let report = self.tick(input);
            done(self, report)
        });
        assert!(happened, "still waiting at {:?}", self.body.position());
    }
}

fn idle() -> MotorInput {
    MotorInput::default()
}

fn east() -> MotorInput {
    MotorInput::new(Vec3::X)
}

#[test]
fn speeds_up_and_brakes_over_the_distances_that_its_rates_give() {
    for rate in RATES {
        let mut player = Player::on_floor(rate);
        player.hold(east(), 1.0);
        near(player.body.position().x, 6.0 - 36.0 / 80.0, 1e-4);
        player.hold(idle(), 1.0);
        near(player.body.position().x, 5.55 + 36.0 / 120.0, 1e-4);
        assert_eq!(player.motor.velocity(), Vec3::ZERO);
    }
}

#[test]
fn takes_the_same_path_at_every_rate() {
    let path = |rate| {
        let mut player = Player::on_floor(rate);
        let script = [
            east(),
            MotorInput::new([-1.0, 0.0, 0.4]),
            MotorInput::new([0.0, 0.0, -0.5]),
            east().speed(9.0),
            MotorInput::new([-1.0, 0.0, -1.0]).jump(true),
            MotorInput::new(Vec3::Z),
        ];
        let mut marks = Vec::new();
        for (k, input) in script.into_iter().enumerate() {
            if k == 2 {
                player.motor.knock_back([3.0, 0.0, 1.0], 0.11);
            }
            player.hold(input, 1.0 / 6.0);
            marks.extend([player.body.position(), player.motor.facing()]);
        }
        marks
    };
    // Steps so short that the way of integrating does not matter are the reference.
    let finest = path(6000.0);
    for rate in RATES {
        for (got, &wanted) in path(rate).into_iter().zip(&finest) {
            close(got, wanted, 1e-3);
        }
    }
}

#[test]
fn a_diagonal_is_no_faster_and_half_a_stick_is_half_the_speed() {
    let mut player = Player::on_floor(60.0);
    player.hold(MotorInput::new([1.0, 5.0, 1.0]), 0.5);
    near(player.motor.velocity().length(), 6.0, 1e-4);
    player.hold(MotorInput::new([0.5, 0.0, 0.0]), 0.5);
    close(player.motor.velocity(), [3.0, 0.0, 0.0], 1e-4);
}

#[test]
fn infinite_rates_act_at_once() {
    let config = MotorConfig::default()
        .acceleration(f32::INFINITY)
        .braking(f32::INFINITY)
        .turn_speed(f32::INFINITY);
    let mut player = Player::new([floor()], config, 60.0);
    close(player.tick(east()).velocity, [6.0, 0.0, 0.0], 1e-4);
    assert_eq!(player.motor.facing(), Vec3::X);
    close(player.tick(idle()).velocity, Vec3::ZERO, 1e-6);
}

#[test]
fn jumps_its_height_once_for_each_press_and_lower_for_a_tap() {
    for rate in RATES {
        let mut player = Player::on_floor(rate);
        near(player.hold(idle().jump(true), 1.0), 1.25, 1.3 * SKIN);
        assert!(player.hold(idle().jump(true), 1.0) < SKIN);
        player.tick(idle());
        let at_release = player.hold(idle().jump(true), 1.0 / 6.0);
        near(player.hold(idle(), 1.0), at_release + 0.25, 0.004);
    }
}

#[test]
fn air_control_is_a_share_of_the_acceleration() {
    for share in [0.0, 0.25] {
        let mut player = Player::new([floor()], MotorConfig::default().air_control(share), 60.0);
        player.hold(east().jump(true), 0.5);
        near(player.motor.velocity().x, 40.0 * share * 0.5, 1e-4);
    }
}

#[test]
fn can_jump_for_a_moment_after_a_ledge_and_only_once() {
    for rate in RATES {
        for (late, jumps) in [(0.05, true), (0.15, false)] {
            let ledge = block([-5.0, -1.0, -5.0], [2.0, 0.0, 5.0]);
            let mut player = Player::new([ledge], MotorConfig::default(), rate);
            player.hold_until(east(), |player, _| !player.body.is_grounded());
            player.hold(east(), late - 0.5 / rate);
            player.tick(east().jump(true));
            assert_eq!(player.body.vertical_speed() > 6.0, jumps, "{rate} {late}");
            player.tick(east());
            player.tick(east().jump(true));
            assert!(player.body.vertical_speed() < 3.2);
        }
    }
}

#[test]
fn a_press_just_before_landing_waits_for_the_ground() {
    for rate in RATES {
        for (height, jumps) in [(0.5, true), (2.0, false)] {
            let mut player = Player::on_floor(rate);
            player.body.teleport([0.0, 3.0, 0.0]).unwrap();
            player.hold_until(idle(), |player, _| player.body.position().y < height);
            player.hold_until(idle().jump(true), |player, _| player.body.is_grounded());
            assert_eq!(player.hold(idle().jump(true), 1.0) > 1.2, jumps);
        }
    }
}

#[test]
fn a_jump_cut_short_keeps_the_speed_of_its_lift() {
    let mut player = Player::new([floor().moving().key(1)], MotorConfig::default(), 60.0);
    let lift = player.world.find(1).unwrap();
    let mut height = 0.0;
    for tick in 1..=12 {
        height = player.body.position().y;
        let pose = Pose::at([0.0, 4.0 * DT * tick as f32, 0.0]);
        player.world.move_part(lift, pose).unwrap();
        player.tick(idle().jump(tick == 11));
    }
    let short = (2.0_f32 * 20.0 * 0.25).sqrt();
    near(player.body.vertical_speed(), short - 20.0 * DT, 0.01);
    let risen = player.body.position().y - height;
    near(risen / DT, 4.0 + short - 10.0 * DT, 0.2);
}

#[test]
fn dropping_through_wins_over_a_jump_only_on_a_one_way_surface() {
    let shelf = profile(&[[-5.0, -0.02], [5.0, -0.02]]).one_way();
    let below = floor().at([0.0, -3.0, 0.0]);
    let mut player = Player::new([shelf, below], MotorConfig::default(), 60.0);
    let both = idle().jump(true).drop_through(true);
    assert!(player.hold(both, 1.0) < SKIN);
    near(player.body.position().y, -3.0, SKIN);
    player.tick(idle());
    assert!(player.hold(both, 0.5) > -1.8);
}

#[test]
fn ice_lengthens_the_skid() {
    let ice = Part::new(block_mesh([-50.0, -1.0, -5.0], [50.0, 0.0, 5.0]).with_tag(7));
    let config = MotorConfig::default().friction(9, 3.0).friction(7, 0.1);
    let mut player = Player::new([ice], config, 60.0);
    player.hold(east(), 2.0);
    near(player.body.position().x, 12.0 - 4.5, 1e-3);
    player.hold(idle(), 2.0);
    near(player.body.position().x, 7.5 + 3.0, 1e-3);
}

#[test]
fn a_knock_back_overrules_the_stick_while_the_stun_lasts() {
    for rate in RATES {
        let mut player = Player::on_floor(rate);
        player.motor.knock_back([-4.0, 6.0, 0.0], 0.5);
        near(player.hold(east().jump(true), 0.5), 0.9, SKIN);
        near(player.body.position().x, -2.0, 1e-4);
        player.hold(east(), 1.0);
        near(player.motor.velocity().x, 6.0, 1e-4);
    }
}

#[test]
fn leans_on_a_wall_at_full_speed_and_turns_away_at_once() {
    let wall = block([2.0, 0.0, -5.0], [3.0, 3.0, 5.0]);
    let mut player = Player::new([floor(), wall], MotorConfig::default(), 60.0);
    player.hold(east(), 1.0);
    near(player.body.bumps().next().unwrap().speed, 6.0, 1e-3);
    assert!(player.tick(MotorInput::new(-Vec3::X)).velocity.x < -0.3);
}

#[test]
fn slides_down_steep_ground_and_skids_out_at_its_foot() {
    let ends = RATES.map(|rate| {
        let hill = profile(&[[-4.0, 6.0], [-0.5, 0.0], [30.0, 0.0]]);
        let mut player = Player::new([hill], MotorConfig::default().braking(10.0), rate);
        player.body.teleport([-3.0, 4.8, 0.0]).unwrap();
        player.hold_until(idle(), |_, report| {
            matches!(report.ground, Ground::Steep(_))
        });
        player.tick(MotorInput::new(-Vec3::X).jump(true));
        assert!(player.body.vertical_speed() < 0.0);
        player.hold_until(idle(), |player, _| player.body.is_grounded());
        // A fall of 4.7 gives 13.7 along the slope, half of which is level.
        near(player.motor.velocity().x, 6.7, 0.4);
        player.hold(idle(), 2.0);
        player.body.position().x
    });
    // It lands at -0.26 and skids 2.3. The landing and the speed can each be a step late.
    for (end, rate) in ends.into_iter().zip(RATES) {
        near(end, 2.05, 0.1 + 2.0 * 6.8 / rate);
    }
}

#[test]
fn a_slide_that_ends_in_the_air_flies_on_along_the_slope() {
    let chute = profile(&[[-4.0, 26.0], [-0.5, 20.0]]);
    let config = MotorConfig::default().air_control(0.0);
    let mut player = Player::new([floor(), chute], config, 144.0);
    player.body.teleport([-3.0, 24.8, 0.0]).unwrap();
    player.hold_until(idle(), |player, _| player.body.position().y < 19.5);
    let velocity = player.tick(idle()).velocity;
    near(velocity.x, 6.8, 0.4);
    near(velocity.length(), (40.0_f32 * 5.3).sqrt(), 0.5);
}

#[test]
fn turns_to_face_the_stick_and_with_its_platform() {
    let mut player = Player::new([floor().moving().key(1)], MotorConfig::default(), 60.0);
    player.hold(east(), 0.05);
    near(player.motor.facing().angle_to(Vec3::X), 90.0 - 36.0, 1e-3);
    player.hold(east(), 0.5);
    let disc = player.world.find(1).unwrap();
    for degrees in 1..=90 {
        let turned = Quat::from_axis_angle(Vec3::Y, degrees as f32);
        let pose = Pose::new(Vec3::ZERO, turned);
        player.world.move_part(disc, pose).unwrap();
        player.tick(idle());
    }
    close(player.motor.facing(), -Vec3::Z, 1e-4);
}

#[test]
fn keeps_its_course_round_a_small_planet() {
    let world = world_of([Part::new(Mesh::sphere(5.0, 64).unwrap())]);
    let (mut body, mut motor) = (person(&world, [0.0, 5.0, 0.0]), Motor::default());
    motor.set_facing(Vec3::X).unwrap();
    let mut lowest = 5.0_f32;
    for _ in 0..240 {
        body.set_up(body.position()).unwrap();
        let ahead = MotorInput::new(motor.facing());
        let report = motor.step(&mut body, &world, ahead, DT);
        assert!(report.ground.is_grounded());
        near(motor.facing().dot(body.up()), 0.0, 1e-5);
        lowest = lowest.min(body.position().y);
    }
    assert!(lowest < -4.9 && body.position().z.abs() < 0.05);
}

#[test]
fn feels_the_same_in_pixels_with_y_down() {
    let world = world_of([line(&[[-500.0, 0.0], [500.0, 0.0]])]);
    let mut body = Character2::new(Config::platformer(16.0), [0.0, -0.2]).unwrap();
    body.set_up([0.0, -1.0]).unwrap();
    run(&mut body, &world, Wish::default(), 10);
    let motor = Motor2::new(MotorConfig::in_units(16.0)).unwrap();
    let mut pixels = Player {
        world,
        body,
        motor,
        rate: 60.0,
    };
    let mut metres = Player::on_floor(60.0);
    for tick in 0..120 {
        let (x, jump) = (if tick < 50 { 1.0 } else { -1.0 }, tick % 60 > 40);
        pixels.tick(MotorInput::new([x, 0.0]).jump(jump));
        metres.tick(MotorInput::new([x, 0.0, 0.0]).jump(jump));
        let Vec3 { x: across, y, .. } = metres.body.position() * 16.0;
        close(pixels.body.position(), [across, -y], 0.02);
        assert_eq!(pixels.motor.facing(), Vec2::new(x, 0.0));
    }
}

#[test]
fn steers_and_turns_in_every_direction_from_above() {
    let mut player = Player {
        world: world_of([line(&[[-9.0, 8.0], [9.0, 8.0]])]),
        body: Character2::new(Config::top_down(0.5), Vec2::ZERO).unwrap(),
        motor: Motor2::default(),
        rate: 60.0,
    };
    let north = MotorInput::new(Vec2::Y).jump(true);
    player.hold(north, 0.05);
    close(player.motor.facing(), Vec2::X.rotate(36.0), 1e-5);
    player.hold(north, 0.95);
    close(player.body.position(), [0.0, 5.55], 1e-4);
    player.hold(north, 1.0);
    assert!(player.tick(MotorInput::new(-Vec2::Y)).velocity.y < -0.3);
}

#[test]
fn a_step_split_around_a_crowd_gives_the_same_bits() {
    let (mut whole, mut split) = (Player::on_floor(60.0), Player::on_floor(60.0));
    let mut crowd = Crowd::new();
    for tick in 0..100 {
        let input = MotorInput::new([1.0, 0.0, (tick / 20) as f32]).jump(tick % 30 > 20);
        whole.tick(input);
        let wishes = [split.motor.wish(&split.body, input, DT)];
        let bodies = std::slice::from_mut(&mut split.body);
        let report = crowd.step(&split.world, bodies, &wishes, DT)[0];
        split.motor.take_report(&split.body, &report);
        assert_eq!(split.body.state(), whole.body.state());
        assert_eq!(split.motor.state(), whole.motor.state());
    }
}

#[test]
fn a_bad_setting_is_refused_by_name() {
    let config = MotorConfig::default;
    for (config, name) in [
        (config().speed(-1.0), "speed"),
        (config().air_control(1.5), "air_control"),
        (config().jump_height(f32::NAN), "jump_height"),
        (config().friction(3, f32::INFINITY), "tag 3"),
    ] {
        let error = Motor2::new(config).unwrap_err().to_string();
        assert!(error.contains(name), "{error}");
    }
}

#[test]
fn a_fixed_step_draws_even_motion_under_uneven_frames() {
    let mut clock = FixedStep::default();
    let (mut before, mut now, mut time) = (-Vec2::X * DT, Vec2::ZERO, 0.0);
    for frame in [0.007, 0.031, 0.0166, 0.1, 0.001].repeat(10) {
        for _ in 0..clock.advance(frame) {
            (before, now) = (now, now + Vec2::X * clock.dt());
        }
        time += frame;
        near(clock.blend(before, now).x, time - DT, 1e-4);
    }
}

#[test]
fn a_fixed_step_survives_stalls_and_bad_frames() {
    let mut clock = FixedStep::new(64.0).unwrap();
    let frames = [f32::NAN, -1.0, 30.0, f32::INFINITY, 1.0 / 64.0];
    assert_eq!(frames.map(|frame| clock.advance(frame)), [0, 0, 16, 16, 1]);
    assert!(FixedStep::new(0.0).is_err() && FixedStep::new(f32::NAN).is_err());
}

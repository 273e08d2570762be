//! Mantling, ladders, swimming, wall jumps, dashes and bounce pads. Every tick here is also rolled back and played again.

use surefoot::MotorMode::*;
use surefoot::*;

use crate::dice::Dice;
use crate::near::near;
use crate::setting::{Setting, Turned, settings};
use crate::stage::in_both_dimensions;

const LADDER: u32 = 1;
const WATER: u32 = 2;
const PAD: u32 = 3;
const JUMP: u8 = 1;
const DASH: u8 = 2;

struct Player<V: Turned> {
    world: World<V>,
    body: Character<V>,
    motor: Motor<V>,
    at: Setting,
    /// The velocity of the whole level, in metres a second, and the ticks so far.
    drift: [f32; 2],
    ticks: u32,
    /// What it has done, in order, and the highest that it has been.
    modes: Vec<MotorMode>,
    peak: f32,
}

impl<V: Turned> Player<V> {
    fn new(at: Setting, parts: &[Part<V>], [x, y]: [f32; 2]) -> Self {
        let mut world = World::new();
        for part in parts {
            world.add(at.part(part.clone())).unwrap();
        }
        let config = MotorConfig::in_units(at.unit)
            .mantle_height(1.5 * at.unit)
            .ladder_tag(LADDER)
            .water_tag(WATER)
            .bounce(PAD, 4.0 * at.unit)
            .wall_jump(6.0 * at.unit, 0.2)
            .dash(15.0 * at.unit, 0.25, 0.5);
        let mut player = Self {
            world,
            body: at.body(x, y),
            motor: Motor::new(config).unwrap(),
            at,
            drift: [0.0; 2],
            ticks: 0,
            modes: vec![Normal],
            peak: y,
        };
        player.play([0.0, 0.0], 0, 0.2);
        player
    }

    fn shift(&self) -> [f32; 2] {
        self.drift
            .map(|speed| speed * self.ticks as f32 * self.at.dt)
    }

    fn feet(&self) -> Vec3 {
        let [x, y] = self.shift();
        self.at.seen(self.body.position()) - Vec3::new(x, y, 0.0)
    }

    fn sail(&mut self, drift: [f32; 2]) {
        (self.drift, self.ticks) = (drift, 0);
        self.play([0.0, 0.0], 0, 0.2);
    }

    fn step(&mut self, input: MotorInput<V>, dt: f32) {
        let before = Snapshot::of(&mut (&mut self.body, &mut self.motor)).to_bytes();
        let mut twin = (self.body.clone(), Motor::default());
        Snapshot::from_bytes(&before)
            .unwrap()
            .restore(&mut twin)
            .unwrap();
        self.motor.step(&mut self.body, &self.world, input, dt);
        twin.1.step(&mut twin.0, &self.world, input, dt);
        assert_eq!(
            (twin.0.state(), twin.1.state()),
            (self.body.state(), self.motor.state())
        );
    }

    fn tick(&mut self, [x, y]: [f32; 2], buttons: u8) {
        self.ticks += 1;
        let [right, up] = self.shift();
        for part in self.world.parts().collect::<Vec<_>>() {
            if self.drift != [0.0; 2] {
                self.world.move_part(part, self.at.pose(right, up)).unwrap();
            }
        }
        let input = MotorInput::new(self.at.way::<V>(x, y));
        self.step(
            input.jump(buttons & JUMP != 0).dash(buttons & DASH != 0),
            self.at.dt,
        );
        self.peak = self.peak.max(self.feet().y);
        self.modes.push(self.motor.mode());
        self.modes.dedup();
    }

    fn play(&mut self, stick: [f32; 2], buttons: u8, seconds: f32) {
        (0..self.at.ticks(seconds)).for_each(|_| self.tick(stick, buttons));
    }

    #[track_caller]
    fn until(&mut self, stick: [f32; 2], buttons: u8, is_done: impl Fn(&Self) -> bool) {
        for _ in 0..self.at.ticks(6.0) {
            self.tick(stick, buttons);
            if is_done(self) {
                return;
            }
        }
        panic!("in vain: {}", self.story());
    }

    fn story(&self) -> String {
        format!(
            "at {:?} after {:?} in {:?}",
            self.feet(),
            self.modes,
            self.at
        )
    }

    /// It comes to rest at this height, having done just these things.
    #[track_caller]
    fn ends(&mut self, height: f32, within: f32, modes: &[MotorMode]) {
        self.play([0.0, 0.0], 0, 1.2);
        let is_there = (self.feet().y - height).abs() <= within && self.body.is_grounded();
        assert!(is_there && self.modes == modes, "{}", self.story());
    }
}

fn tagged<V: Turned>(low: [f32; 2], high: [f32; 2], tag: u32) -> Part<V> {
    Part::new(V::block_mesh(low, high).with_tag(tag))
}

fn mantled<V: Turned>(player: &Player<V>) -> bool {
    player.modes.ends_with(&[Mantling, Normal])
}

fn it_mantles_on_to_awkward_ledges<V: Turned>() {
    let wall = |top: &[[f32; 2]]| V::profile(&[&[[1.0, 0.0]], top].concat());
    let ledges = [
        (vec![V::block([1.0, 0.0], [9.0, 2.5])], 2.5, 0.02),
        // Stacked crates, a fence, a window and a cornice.
        (
            vec![
                V::block([1.0, 0.0], [9.0, 1.8]),
                V::block([1.0, 1.8], [9.0, 2.4]),
            ],
            2.4,
            0.02,
        ),
        (vec![V::block([1.0, 0.0], [1.25, 2.2])], 2.2, 0.02),
        (
            vec![
                V::block([1.0, 0.0], [2.0, 1.9]),
                V::block([1.0, 3.8], [2.0, 9.0]),
            ],
            1.9,
            0.02,
        ),
        (
            vec![wall(&[[1.0, 2.2], [0.9, 2.3], [0.9, 2.4], [9.0, 2.4]])],
            2.4,
            0.02,
        ),
        // A bevel, a rim, and roofs that slope up and down.
        (vec![wall(&[[1.0, 1.9], [1.2, 2.4], [9.0, 2.4]])], 2.4, 0.02),
        (
            vec![wall(&[[1.0, 2.4], [1.05, 2.4], [1.05, 2.25], [9.0, 2.25]])],
            2.3,
            0.13,
        ),
        (vec![wall(&[[1.0, 2.0], [9.0, 6.0]])], 2.4, 0.3),
        (vec![wall(&[[1.0, 2.4], [9.0, 0.4]])], 2.3, 0.15),
    ];
    for at in settings::<V>() {
        for (ledge, height, within) in &ledges {
            let mut player = Player::new(at, &[&ledge[..], &[V::floor()]].concat(), [0.0, 0.0]);
            player.until([1.0, 0.0], JUMP, |player| player.motor.mode() == Mantling);
            player.until([0.0, 0.0], 0, mantled);
            player.ends(*height, *within, &[Normal, Mantling, Normal]);
        }
    }
}

fn it_does_not_mantle_where_it_cannot_stand<V: Turned>() {
    let walls = [
        vec![V::block([1.0, 0.0], [9.0, 2.9])],
        vec![
            V::block([1.0, 0.0], [9.0, 2.0]),
            V::block([1.0, 3.5], [9.0, 9.0]),
        ],
        vec![
            V::block([1.0, 0.0], [9.0, 2.0]),
            V::block([1.05, 2.0], [9.0, 9.0]),
        ],
        vec![
            V::block([1.0, 0.0], [9.0, 2.4]),
            V::block([-9.0, 3.6], [0.9, 4.0]),
        ],
        vec![V::profile(&[[1.0, 0.0], [1.0, 2.0], [4.0, 8.0]])],
    ];
    for at in settings::<V>() {
        for wall in &walls {
            let mut player = Player::new(at, &[&wall[..], &[V::floor()]].concat(), [0.0, 0.0]);
            player.play([1.0, 0.0], JUMP, 1.0);
            player.ends(0.0, 0.02, &[Normal]);
        }
    }
}

fn a_mantle_ends_when_its_way_is_barred_its_ledge_goes_or_it_is_knocked<V: Turned>() {
    for at in settings::<V>() {
        for case in 0..3 {
            let level = [V::floor(), V::block([1.0, 0.0], [9.0, 2.5]).key(7)];
            let mut player = Player::new(at, &level, [0.0, 0.0]);
            player.until([1.0, 0.0], JUMP, |player| player.motor.mode() == Mantling);
            match case {
                0 => drop(
                    player
                        .world
                        .add(at.part(V::block([-9.0, 3.9], [9.0, 5.0])))
                        .unwrap(),
                ),
                1 => player
                    .world
                    .set_enabled(player.world.find(7).unwrap(), false)
                    .unwrap(),
                _ => player
                    .motor
                    .knock_back(at.way::<V>(-3.0, 0.0) * at.unit, 0.1),
            }
            player.until([0.0, 0.0], 0, mantled);
            player.ends(0.0, 0.02, &[Normal, Mantling, Normal]);
        }
    }
}

fn a_solid_ladder_is_climbed_up_and_down_on_a_ship_too<V: Turned>() {
    let slanted = V::block_mesh([0.0, 0.0], [0.1, 4.0]).with_tag(LADDER);
    for at in settings::<V>() {
        for drift in [[0.0, 0.0], [-9.0, 2.0]] {
            let level = [
                V::floor(),
                V::block([1.0, 0.0], [9.0, 4.0]),
                tagged([0.95, 0.0], [1.0, 4.0], LADDER),
            ];
            let mut player = Player::new(at, &level, [0.0, 0.0]);
            player.sail(drift);
            player.until([1.0, 0.0], 0, |player| player.feet().y > 1.0);
            let start = player.feet();
            player.play([0.0, 0.0], 0, 0.4);
            near(player.feet().distance(start), 0.0, 0.01);
            player.play([1.0, 0.0], 0, 0.4);
            near(player.feet().y - start.y, 1.0, 0.03);
            player.until([1.0, 0.0], 0, mantled);
            player.ends(4.0, 0.02, &[Normal, Climbing, Mantling, Normal]);

            player.play([1.0, 0.0], 0, 0.4);
            player.until([-1.0, 0.0], 0, |player| player.feet().y < 0.3);
            player.until([-1.0, 0.0], 0, |player| player.body.is_grounded());
            player.ends(
                0.0,
                0.02,
                &[Normal, Climbing, Mantling, Normal, Climbing, Normal],
            );
        }

        // One that leans, with nothing to get on to at its top, is left by a jump.
        let mut player = Player::new(
            at,
            &[V::floor(), V::block([2.0, 0.0], [3.0, 9.0])],
            [0.0, 0.0],
        );
        let lean = V::pose(V::xy(at.unit, 0.0), Quat::from_axis_angle(Vec3::Z, -14.5));
        let ladder = at
            .part(Part::new(slanted.clone()))
            .pose(at.pose(0.0, 0.0).with_child(lean));
        player.world.add(ladder).unwrap();
        player.play([1.0, 0.0], 0, 3.0);
        assert!(
            player.motor.mode() == Climbing && player.feet().y > 3.0,
            "{}",
            player.story()
        );
        player.play([0.0, 0.0], JUMP, 0.4);
        player.ends(0.0, 0.02, &[Normal, Climbing, Normal]);
    }
}

fn a_ladder_that_is_a_trigger_leads_through_a_one_way_floor<V: Turned>() {
    let rungs = |low, high| tagged::<V>([-0.5, low], [0.5, high], LADDER).trigger();
    let level = [
        V::floor(),
        rungs(0.0, 2.0),
        rungs(2.0, 4.0),
        V::block([-3.0, 3.9], [3.0, 4.0]).one_way(),
    ];
    for at in settings::<V>() {
        let mut player = Player::new(at, &level, [-2.0, 0.0]);
        player.until([0.3, 0.0], 0, |player| player.feet().x > -0.2);
        player.play([0.0, -1.0], 0, 0.3);
        player.play([0.0, 1.0], 0, 3.0);
        player.ends(4.0, 0.02, &[Normal, Climbing, Normal]);
        player.play([0.0, -1.0], 0, 3.0);
        player.ends(0.0, 0.02, &[Normal, Climbing, Normal, Climbing, Normal]);

        // With no floor there it hangs at the top, until it climbs off sideways.
        let mut player = Player::new(at, &level[..3], [0.0, 0.0]);
        player.play([0.0, 1.0], 0, 3.0);
        near(player.feet().y, 4.0, 0.03);
        player.play([1.0, 0.0], 0, 0.5);
        player.ends(0.0, 0.02, &[Normal, Climbing, Normal]);
    }
}

fn it_swims_floats_dives_and_gets_out_at_a_wall_or_a_beach<V: Turned>() {
    let pool = [
        V::profile(&[
            [-30.0, 0.0],
            [-12.0, 0.0],
            [-5.0, -4.0],
            [5.0, -4.0],
            [5.0, 0.3],
            [30.0, 0.3],
        ]),
        tagged([-12.0, -5.0], [5.0, -2.0], WATER).trigger(),
        tagged([-12.0, -2.0], [5.0, 0.0], WATER).trigger(),
    ];
    for at in settings::<V>() {
        for (way, height, modes) in [(1.0, 0.3, &[Mantling, Normal][..]), (-1.0, 0.0, &[Normal])] {
            let mut player = Player::new(at, &pool, [0.0, 2.0]);
            player.play([0.0, 0.0], 0, 4.0);
            near(player.feet().y, -1.26, 0.02);
            player.play([0.0, -1.0], 0, 2.0);
            near(player.feet().y, -4.0, 0.02);
            player.play([0.0, 0.0], JUMP, 2.0);
            near(player.feet().y, -1.26, 0.02);

            player.tick([0.0, 0.0], 0);
            player.peak = -9.0;
            player.play([0.0, 0.0], JUMP, 1.5);
            near(player.peak, 0.0, 0.04);
            player.until([way, 0.0], 0, |player| {
                !(-13.0..6.0).contains(&player.feet().x)
            });
            player.ends(
                height,
                0.02,
                &[&[Normal, Swimming, Normal, Swimming], modes].concat(),
            );
        }
    }
}

fn a_current_carries_a_swimmer_and_a_knock_throws_it_out<V: Turned>() {
    for at in settings::<V>() {
        let river = tagged::<V>([-50.0, 0.0], [50.0, 4.0], WATER).carrier();
        let river = river.surface_velocity(V::xy(2.0 * at.unit, 0.0));
        let mut player = Player::new(at, &[V::floor(), river], [0.0, 2.5]);
        player.play([0.0, 0.0], 0, 2.0);
        let start = player.feet().x;
        player.play([0.0, 0.0], 0, 1.0);
        near(player.feet().x - start, 2.0, 0.02);
        player
            .motor
            .knock_back(at.way::<V>(0.0, 10.0) * at.unit, 0.2);
        player.play([0.0, 0.0], 0, 4.0);
        near(player.peak, 2.74 + 2.5, 0.15);
        assert!(player.motor.mode() == Swimming, "{}", player.story());
    }
}

fn it_swims_in_a_pool_on_a_ship_as_in_one_at_rest<V: Turned>() {
    for at in settings::<V>() {
        for drift in [[8.0, 0.0], [0.0, 3.0], [-2.0, -3.0]] {
            let pool = [
                tagged::<V>([-5.0, 0.0], [5.0, 3.0], WATER).trigger(),
                tagged([-5.0, -1.0], [5.0, 0.0], 0),
                tagged([5.0, -1.0], [30.0, 3.3], 0),
            ];
            let mut player = Player::new(at, &pool, [0.0, 1.0]);
            player.sail(drift);
            player.play([0.0, 0.0], 0, 2.0);
            let afloat = 3.0 - 0.7 * player.body.height() / at.unit;
            assert!(
                player.feet().distance(Vec3::Y * afloat) < 0.05,
                "{at:?} {drift:?} {:?}",
                player.feet()
            );
            player.play([1.0, 0.0], 0, 3.5);
            assert_eq!(
                player.modes,
                [Normal, Swimming, Mantling, Normal],
                "{at:?} {drift:?}"
            );
        }
    }
}

fn a_knock_takes_it_off_a_ladder_that_it_still_pushes_into<V: Turned>() {
    for at in settings::<V>() {
        let mut player = Player::new(
            at,
            &[V::floor(), tagged([1.0, 0.0], [2.0, 9.0], LADDER)],
            [0.0, 0.0],
        );
        player.until([1.0, 0.0], 0, |player| player.feet().y > 5.0);
        player.motor.knock_back(V::default(), 0.0);
        player.play([1.0, 0.0], 0, 1.0);
        assert_eq!(player.modes, [Normal, Climbing, Normal, Climbing]);
        assert!(player.feet().y < 6.6, "{}", player.story());
    }
}

fn wall_jumps_climb_a_shaft_but_not_one_wall_or_a_steep_slope<V: Turned>() {
    let (left, right) = (
        V::block([-3.0, 0.0], [-1.5, 50.0]),
        V::block([1.5, 0.0], [3.0, 50.0]),
    );
    let slope = V::profile(&[[1.5, 0.0], [11.5, 20.0]]);
    for at in settings::<V>() {
        let peak = |walls: &[Part<V>], turns: bool| {
            let mut player = Player::new(at, &[walls, &[V::floor()]].concat(), [0.0, 0.0]);
            let mut way = 1.0;
            for _ in 0..at.ticks(5.0) {
                let is_at_wall =
                    player.body.bumps().len() > 0 && player.body.vertical_speed() < 3.0 * at.unit;
                if is_at_wall || player.body.is_grounded() {
                    player.tick([way, 0.0], 0);
                    way = if turns && !player.body.is_grounded() {
                        -way
                    } else {
                        way
                    };
                }
                player.tick([way, 0.0], JUMP);
            }
            player.peak
        };
        let shaft = peak(&[left.clone(), right.clone()], true);
        let (wall, slope) = (
            peak(std::slice::from_ref(&right), false),
            peak(std::slice::from_ref(&slope), false),
        );
        assert!(
            shaft > 8.0 && (1.5..2.6).contains(&wall) && slope < 1.3,
            "{shaft} {wall} {slope} {at:?}"
        );
    }
}

fn a_dash_goes_as_far_at_every_rate_and_once_in_the_air<V: Turned>() {
    for at in settings::<V>() {
        let mut player = Player::new(at, &[V::floor()], [0.0, 0.0]);
        player.tick([1.0, 0.0], DASH);
        player.play([0.0, 0.0], DASH, 1.0);
        // And it brakes from its usual speed.
        near(player.feet().x, 15.0 * 0.25 + 0.3, 0.01);

        let mut player = Player::new(at, &[V::floor()], [0.0, 60.0]);
        let start = player.feet();
        player.tick([-1.0, 0.0], DASH);
        player.until([0.0, 0.0], 0, |player| player.motor.mode() == Normal);
        near(player.feet().y, start.y, 0.01);
        player.play([0.0, 0.0], 0, 1.0);
        player.tick([-1.0, 0.0], DASH);
        player.until([0.0, 0.0], 0, |player| player.body.is_grounded());
        assert_eq!(player.modes, [Normal, Dashing, Normal]);
        player.tick([0.0, 0.0], DASH);
        player.until([0.0, 0.0], 0, |player| player.motor.mode() == Normal);
        player.tick([0.0, 0.0], DASH);
        player.ends(0.0, 0.02, &[Normal, Dashing, Normal, Dashing, Normal]);
        assert!(player.feet().x < -7.5, "{}", player.story());
    }
}

fn a_bounce_pad_throws_it_as_high_whatever_the_button_does<V: Turned>() {
    for at in settings::<V>() {
        for buttons in [0, JUMP] {
            let mut player = Player::new(
                at,
                &[V::floor(), tagged([2.0, 0.0], [6.0, 0.1], PAD)],
                [0.0, 0.0],
            );
            player.until([1.0, 0.0], 0, |player| player.feet().y > 0.3);
            player.until([0.0, 0.0], 0, |player| player.body.is_grounded());
            player.peak = 0.0;
            player.play([0.0, 0.0], buttons, 1.0);
            near(player.peak, 4.11, 0.03);
        }
    }
}

fn any_input_and_any_settings_leave_a_state_that_can_be_saved<V: Turned>() {
    let numbers = [0.0, 1e-30, 0.3, 1.0, 1.0, 7.0, 1e12];
    let wild = [f32::NAN, f32::INFINITY, -1e38, 1e38, 1e-40, 0.0];
    let level = [
        V::floor(),
        V::block([1.0, 0.0], [3.0, 1.6]),
        tagged([-3.0, 0.0], [-2.0, 3.0], LADDER),
        tagged([-1.0, 0.0], [0.0, 3.0], LADDER).trigger(),
        tagged([-9.0, 0.0], [-0.5, 2.0], WATER).trigger(),
        tagged([2.0, 1.6], [3.0, 1.7], PAD),
    ];
    let (mut dice, mut seen) = (Dice::new(5), Vec::new());
    for round in 0..60 {
        let mut player = Player::new(settings::<V>()[round % 5], &level, [0.0, 0.0]);
        let mut any = || numbers[dice.below(numbers.len())];
        let config = player.motor.config().clone();
        if round % 2 == 1 {
            let config = config
                .mantle_height(any())
                .mantle_speed(any())
                .climb_speed(any())
                .swim_speed(any());
            let config = config
                .wall_jump(any(), any())
                .dash(any(), any(), any())
                .bounce(PAD, any());
            player.motor.set_config(config).unwrap();
        }
        for _ in 0..25 {
            let stick = [dice.between(-1.5, 1.5), dice.between(-1.0, 1.0)];
            player.play(stick, [0, JUMP, JUMP, DASH][dice.below(4)], 0.2);
            let odd = wild[dice.below(wild.len())];
            let dt = [player.at.dt, player.at.dt, 1e-40, 1e30, odd][dice.below(5)];
            player.step(MotorInput::new(V::xy(odd, 1.0)).jump(true), dt);
            assert!(player.feet().is_finite() && player.motor.velocity().to_vec3().is_finite());
        }
        seen.append(&mut player.modes);
    }
    assert!(
        [Dashing, Mantling, Climbing, Swimming]
            .iter()
            .all(|mode| seen.contains(mode))
    );
}

in_both_dimensions!(
    it_mantles_on_to_awkward_ledges,
    it_does_not_mantle_where_it_cannot_stand,
    a_mantle_ends_when_its_way_is_barred_its_ledge_goes_or_it_is_knocked,
    a_solid_ladder_is_climbed_up_and_down_on_a_ship_too,
    a_ladder_that_is_a_trigger_leads_through_a_one_way_floor,
    it_swims_floats_dives_and_gets_out_at_a_wall_or_a_beach,
    a_current_carries_a_swimmer_and_a_knock_throws_it_out,
    it_swims_in_a_pool_on_a_ship_as_in_one_at_rest,
    a_knock_takes_it_off_a_ladder_that_it_still_pushes_into,
    wall_jumps_climb_a_shaft_but_not_one_wall_or_a_steep_slope,
    a_dash_goes_as_far_at_every_rate_and_once_in_the_air,
    a_bounce_pad_throws_it_as_high_whatever_the_button_does,
    any_input_and_any_settings_leave_a_state_that_can_be_saved,
);

#[test]
fn a_narrow_ladder_on_a_turning_tower_is_met_at_an_angle_and_not_left_sideways() {
    use crate::stage::{DT, block, block_mesh, floor, person, world_of};
    let ladder = Part::new(block_mesh([1.95, 0.0, -0.3], [2.0, 4.0, 0.3]).with_tag(LADDER));
    let mut world = world_of([floor(), block([2.0, 0.0, -4.0], [6.0, 4.0, 4.0]), ladder]);
    let mut body = person(&world, [0.0, 0.0, -2.5]);
    let mut motor = Motor::new(MotorConfig::default().ladder_tag(LADDER)).unwrap();
    let parts: Vec<_> = world.parts().collect();
    for tick in 0..400 {
        let turn = Quat::from_axis_angle(Vec3::Y, 0.7 * tick as f32);
        for &part in &parts {
            world.move_part(part, Pose::new(Vec3::ZERO, turn)).unwrap();
        }
        motor.step(
            &mut body,
            &world,
            MotorInput::new(turn * Vec3::new(0.8, 0.0, 0.5)),
            DT,
        );
        let feet = turn.inverse() * body.position();
        assert!(motor.mode() != Climbing || feet.z.abs() < 0.32, "{feet:?}");
        if body.is_grounded() && feet.y > 3.99 {
            return;
        }
    }
    panic!("it ended at {:?}", body.position());
}

#[test]
fn it_mantles_out_of_a_corner_with_a_high_wall() {
    let mut world = World::new();
    for (size, centre) in [
        ([40.0, 1.0, 40.0], [0.0, -0.5, 0.0]),
        ([20.0, 2.2, 8.0], [12.0, 1.1, 0.0]),
        ([40.0, 9.0, 1.0], [0.0, 4.5, 1.0]),
    ] {
        world
            .add(Part::new(Mesh::cuboid(size).unwrap()).at(centre))
            .unwrap();
    }
    for (rate, aside) in [20, 60, 240]
        .into_iter()
        .flat_map(|rate| [0.4, 0.8, 1.3].map(|aside| (rate, aside)))
    {
        let mut body = Character::new(Config::default(), Vec3::ZERO).unwrap();
        let mut motor = Motor::new(MotorConfig::default().mantle_height(1.5)).unwrap();
        for tick in 0..3 * rate {
            let input = MotorInput::new([1.0, 0.0, aside]).jump(tick > rate);
            motor.step(&mut body, &world, input, 1.0 / rate as f32);
        }
        assert!(
            body.is_grounded() && body.position().y > 2.2,
            "{rate} Hz, {aside}"
        );
    }
}

#[test]
fn a_body_seen_from_above_dashes_again_and_again() {
    let (world, mut body) = (
        World2::new(),
        Character2::new(Config::top_down(0.4), Vec2::ZERO).unwrap(),
    );
    let mut motor = Motor2::new(
        MotorConfig::default()
            .speed(0.0)
            .dash(10.0, 0.2, 0.2)
            .water_tag(0),
    )
    .unwrap();
    for tick in 0..90 {
        motor.step(
            &mut body,
            &world,
            MotorInput::new(Vec2::Y).dash(tick % 30 == 0),
            1.0 / 60.0,
        );
    }
    near(body.position().y, 6.0, 0.01);
}

#[test]
fn a_setting_of_a_move_that_is_out_of_range_is_named() {
    let refusal = |config| <Motor>::new(config).unwrap_err().to_string();
    assert!(refusal(MotorConfig::default().dash(1.0, f32::NAN, 0.0)).contains("dash_time"));
    assert!(refusal(MotorConfig::default().bounce(4, -1.0)).contains("the bounce of tag 4"));
}

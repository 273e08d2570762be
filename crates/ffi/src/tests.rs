//! What cannot be seen from C. The tests that are written in C are in `bindings/c/tests`.

use std::ffi::CStr;
use std::ptr::null;

use surefoot::sight::Zone;
use surefoot::steer::WallFollower;
use surefoot::{Config, Filter, Fov, Mesh, MotorInput, Part, PartId, Vec3, Wish, World};

use crate::*;

fn message() -> String {
    let text = unsafe { CStr::from_ptr(surefoot_last_error()) };
    text.to_str().unwrap().into()
}

fn sized<C: Layout>() -> C {
    assert!(C::GROWS);
    let mut value = C::default();
    unsafe { (&raw mut value).cast::<u32>().write(size_of::<C>() as u32) };
    value
}

fn made(make: impl FnOnce(*mut u64) -> SurefootResult) -> u64 {
    let mut handle = 0;
    assert_eq!(make(&raw mut handle), SUREFOOT_OK, "{}", message());
    handle
}

fn floor() -> u64 {
    let mut world = World::new();
    let slab = Mesh::cuboid([100.0, 1.0, 100.0]).unwrap();
    world.add(Part::new(slab).at([0.0, -0.5, 0.0])).unwrap();
    insert(world).ok().unwrap()
}

fn hash_result(world: u64) -> SurefootResult {
    unsafe { surefoot_world_hash(world, &mut 0) }
}

#[test]
fn a_panic_becomes_an_error_and_its_object_can_only_be_freed() {
    let world = floor();
    let result = guarded(|| {
        let _held = write::<World>(world)?;
        panic!("on purpose {world}")
    });
    assert_eq!(result, SUREFOOT_ERROR_PANIC);
    assert!(message().contains("on purpose"));
    assert_eq!(hash_result(world), SUREFOOT_ERROR_PANIC);
    assert_eq!(surefoot_free(world), SUREFOOT_OK);
    assert_eq!(hash_result(floor()), SUREFOOT_OK);
}

#[test]
fn a_snapshot_has_the_bytes_of_a_rust_tuple() {
    let (world, data) = (floor(), vec![1_u8, 2, 3]);
    let hero: Character<Vec3> = Character::new(Config::default(), Vec3::Y).unwrap();
    let copy = read::<World>(world).ok().unwrap().clone();
    let motor = Motor::<Vec3>::default();
    let wanted = Snapshot::of(&mut (data.clone(), copy, hero.clone(), motor));

    let simulation = made(|out| unsafe { surefoot_simulation_new(out) });
    let snapshot = made(|out| unsafe { surefoot_snapshot_new(out) });
    for member in [world, hero.insert().ok().unwrap()] {
        let result = unsafe { surefoot_simulation_add(simulation, member) };
        assert_eq!(result, SUREFOOT_OK);
    }
    let save = || unsafe { surefoot_snapshot_save(snapshot, simulation, data.as_ptr(), 3) };
    let reader = read::<World>(world);
    assert_eq!(save(), SUREFOOT_ERROR_BUSY);
    drop(reader);
    assert_eq!(save(), SUREFOOT_OK);
    let saved = read::<Snapshot>(snapshot).ok().unwrap();
    assert_eq!(saved.to_bytes(), wanted.to_bytes());
}

#[test]
fn after_a_panic_a_crowd_is_freed_as_a_whole() {
    let crowd = made(|out| unsafe { surefoot_crowd_new(out) });
    let member = made(|out| unsafe { surefoot_crowd_add(crowd, &sized(), &Vec3::Y.into(), out) });
    guarded(|| {
        let _held = write::<Members<Vec3>>(crowd)?;
        panic!("on purpose")
    });
    assert_eq!(surefoot_free(member), SUREFOOT_ERROR_PANIC);
    assert_eq!(surefoot_free(crowd), SUREFOOT_OK);
    assert_eq!(surefoot_free(member), SUREFOOT_ERROR_STALE);
}

#[test]
fn reserved_fields_must_be_zero() {
    let (mut part, mut target) = (sized::<SurefootPart2>(), sized::<SurefootTarget2>());
    assert!(checked(part).is_ok() && checked(target).is_ok());
    (part.reserved, target.reserved) = (1, 2);
    assert_eq!(guarded(|| checked(part).map(drop)), SUREFOOT_ERROR_INVALID);
    assert_eq!(
        guarded(|| checked(target).map(drop)),
        SUREFOOT_ERROR_INVALID
    );
    assert_eq!(message(), "reserved must be 0, but is 2");
}

#[test]
fn readers_share_an_object_and_a_writer_has_it_alone() {
    let world = floor();
    let reader = read::<World>(world).ok();
    assert_eq!(hash_result(world), SUREFOOT_OK);
    assert_eq!(
        unsafe { surefoot_world_remove(world, 0) },
        SUREFOOT_ERROR_BUSY
    );
    assert_eq!(surefoot_free(world), SUREFOOT_ERROR_BUSY);
    drop(reader);
    let writer = write::<World>(world).ok();
    assert_eq!(hash_result(world), SUREFOOT_ERROR_BUSY);
    drop(writer);
    assert_eq!(surefoot_free(world), SUREFOOT_OK);
}

#[test]
fn a_long_message_is_cut_between_characters_and_stays_on_its_thread() {
    guarded(|| Err(Failure::invalid("é".repeat(1000))));
    assert_eq!(message(), "é".repeat(255));
    assert_eq!(std::thread::spawn(message).join().unwrap(), "");
}

#[test]
fn every_field_of_a_config_arrives() {
    for flag in 0..5 {
        let config = SurefootConfig {
            size: 0,
            layers: 6,
            ignoring: 7,
            radius: 1.0,
            height: 2.0,
            corner_radius: 3.0,
            max_slope: 4.0,
            step_height: 5.0,
            gravity: 6.0,
            max_drop: 7.0,
            corner_nudge: 8.0,
            has_corner_radius: 1,
            has_max_drop: 2,
            flat_foot: (flag == 0).into(),
            speed_along_slope: (flag == 1).into(),
            solid: (flag == 2).into(),
            top_down: (flag == 3).into(),
            keep_head: (flag == 4).into(),
            strength: 9.0,
            body_layers: 10,
            body_mask: 11,
        };
        let mut wanted = Config::default()
            .filter(Filter::layers(6).ignoring(PartId::from_bits(7)))
            .radius(1.0)
            .height(2.0)
            .corner_radius(3.0)
            .max_slope(4.0)
            .step_height(5.0)
            .gravity(6.0)
            .max_drop(7.0)
            .corner_nudge(8.0)
            .strength(9.0)
            .body_layers(10)
            .body_mask(11)
            .flat_foot(flag == 0)
            .speed_along_slope(flag == 1)
            .solid(flag == 2)
            .keep_head(flag == 4);
        wanted.top_down = flag == 3;
        assert_eq!(config.check().ok(), Some(wanted));
        assert_eq!(SurefootConfig::from(wanted).check().ok(), Some(wanted));
    }
}

#[test]
fn the_rarer_fields_of_other_inputs_arrive() {
    let mut wish = sized::<SurefootWish>();
    (wish.jump, wish.drop_through) = (2.0, 1);
    assert_eq!(
        wish.check().ok(),
        Some(Wish::default().jump(2.0).drop_through())
    );

    let mut input = sized::<SurefootMotorInput>();
    (input.speed, input.has_speed, input.drop_through) = (2.0, 1, 1);
    let wanted = MotorInput::default().speed(2.0).drop_through(true);
    assert_eq!(input.check().ok(), Some(Some(wanted)));

    let mut zone = sized::<SurefootZone>();
    (zone.fov.height, zone.fov.has_height) = (50.0, 1);
    (zone.far_gain, zone.has_far_gain) = (0.5, 1);
    let wanted = Zone::new(Fov::new(120.0, 50.0).unwrap(), 20.0).far_gain(0.5);
    assert_eq!(zone.check().ok(), Some(wanted));

    let mut follower = sized::<SurefootWallFollower>();
    (follower.distance, follower.has_distance) = (1.0, 1);
    (follower.turn_rate, follower.has_turn_rate) = (2.0, 1);
    let wanted = WallFollower::new(0.0).distance(1.0).turn_rate(2.0);
    assert_eq!(follower.check().ok(), Some((wanted, 0)));
}

#[test]
fn wishes_and_inputs_come_back_as_they_went() {
    let hold = PartId::from_bits(5);
    for wish in [
        Wish::walk(Vec3::X),
        Wish::launch(Vec3::Y),
        Wish::free(Vec3::Z),
        Wish::placed(),
    ] {
        let wish = wish.jump(2.0).displace(Vec3::Y).drop_through().hold(hold);
        assert_eq!(SurefootWish::from(wish).check().ok(), Some(wish));
    }
    let input = MotorInput::new(Vec3::X).jump(true).dash(true).speed(2.0);
    assert_eq!(
        SurefootMotorInput::from(input).check().ok(),
        Some(Some(input))
    );
}

#[test]
fn ticks_allocate_nothing_once_the_buffers_have_grown() {
    const DT: f32 = 1.0 / 60.0;
    let (world, config, feet) = (floor(), sized(), Vec3::Y.into());
    let empty = made(|out| unsafe { surefoot_world_new(out) });
    let crowd = made(|out| unsafe { surefoot_crowd_new(out) });
    let hero = made(|out| unsafe { surefoot_crowd_add(crowd, &config, &feet, out) });
    let map = made(|out| unsafe { surefoot_map_bake(empty, &config, out) });
    let senses = made(|out| unsafe { surefoot_senses_new(out) });
    let (mut viewer, mut target) = (sized::<SurefootViewer>(), sized::<SurefootTarget>());
    viewer.sight = made(|out| unsafe { surefoot_sight_new(out) });
    viewer.eye.position = Vec3::new(0.0, 1.0, 5.0).into();
    (target.id, target.point_count) = (1, 1);
    let (mut wish, input, mut report) =
        (sized::<SurefootWish>(), sized(), sized::<SurefootReport>());
    wish.velocity.x = 0.1;
    let mut tick = || unsafe {
        let results = [
            surefoot_character_step(hero, world, &wish, DT, &mut report),
            surefoot_motor_step(hero, world, &input, DT, &mut report),
            surefoot_crowd_step(crowd, world, &wish, 1, DT, &mut report),
            surefoot_crowd_step_motors(crowd, world, &input, null(), 1, DT, &mut report),
            surefoot_crowd_travel(crowd, world, &map, 1, DT, &mut report, 1),
            surefoot_sight_look(viewer.sight, world, &viewer.eye, &feet, 1, 0, &mut sized()),
            surefoot_senses_update(senses, world, &viewer, 1, &target, 1, &feet, 1, DT, &mut 0),
        ];
        assert_eq!(results, [SUREFOOT_OK; 7]);
    };
    let first = allocation_counter::measure(|| (0..300).for_each(|_| tick()));
    let later = allocation_counter::measure(|| (0..100).for_each(|_| tick()));
    assert!(first.count_total > 0);
    assert_eq!(later.count_total, 0);
}

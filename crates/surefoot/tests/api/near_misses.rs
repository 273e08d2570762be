//! Where a quick way to take a step must not change what happens.

use surefoot::*;

use crate::stage::*;

#[test]
fn a_sill_is_climbed_by_a_body_that_brushes_the_jamb() {
    let jamb = block([2.0, 0.0, 0.0], [3.0, 3.0, 5.0]);
    let world = world_of([floor(), jamb, block([2.0, 0.0, -5.0], [30.0, 0.35, 0.0])]);
    for inside in 5..40_u8 {
        let mut hero = person(&world, [0.0, 0.0, f32::from(inside) * -0.01]);
        run(&mut hero, &world, Wish::walk([4.0, 0.0, 0.0]), 150);
        assert!(hero.position().x > 3.0, "{inside}: {:?}", hero.position());
    }
}

#[test]
fn a_box_that_falls_along_a_wall_lands_on_the_tip_of_a_one_way_platform() {
    let shelf = line(&[[-3.0, 2.0], [0.25, 2.0]]).one_way();
    let world = world_of([floor2(), shelf, rectangle([1.0, 0.0], [2.0, 9.0])]);
    let mut hero = Character2::new(Config::platformer(1.0), [0.58, 4.0]).unwrap();
    run(&mut hero, &world, Wish::walk([6.0, 0.0]), 60);
    close(hero.position(), [0.59, 2.0], SKIN);
}

#[test]
fn parts_that_it_never_meets_do_not_change_a_bit() {
    let ramp = profile(&[[-9.0, -2.7], [9.0, 2.7]]);
    let shelf = profile(&[[-3.0, 0.4], [-2.0, 0.7]]).one_way();
    let wall = block([-9.0, -9.0, 1.0], [9.0, 9.0, 2.0]);
    let quiet = world_of([ramp, shelf, wall].map(|part| part.layers(1)));
    let mut busy = quiet.clone();
    let debris = block([-9.0, 0.0, -0.1], [9.0, 0.1, 0.1]).layers(2).moving();
    busy.add(debris).unwrap();
    let config = Config::default().filter(Filter::layers(1));
    let [mut alone, mut among] = [(); 2].map(|()| stand(&quiet, config, [-6.0, -1.7, -1.0]));
    for tick in 0..200_u8 {
        busy.add(floor().at([500.0, f32::from(tick), 0.0])).unwrap();
        let wish = Wish::walk([3.0, 0.0, 0.7]);
        assert_eq!(alone.step(&quiet, wish, DT), among.step(&busy, wish, DT));
        assert_eq!(alone.state().hash(), among.state().hash(), "tick {tick}");
    }
    assert!(alone.position().x > 3.0);
}

#[test]
fn a_guarded_ledge_is_left_once_a_platform_comes_within_the_drop() {
    let mut world = world_of([block([-9.0, -1.0, -9.0], [1.0, 0.0, 9.0])]);
    let mut hero = stand(&world, Config::default().max_drop(5.0), Vec3::ZERO);
    let east = Wish::walk([3.0, 0.0, 0.0]);
    run(&mut hero, &world, east, 60);
    assert!(hero.position().x < 1.3);
    world.add(floor().at([0.0, -4.5, 0.0]).moving()).unwrap();
    run(&mut hero, &world, east, 60);
    assert!(hero.position().x > 3.0);
}

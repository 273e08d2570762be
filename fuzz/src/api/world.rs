//! Parts and queries.

use surefoot::{Filter, Part, PartId, Poses};

use super::{Game, Input, Space};
use crate::{accepted, sound};

impl<V: Space> Game<V> {
    /// One of the world's parts, or a handle that is made up.
    pub fn part(&self, input: &mut Input) -> PartId {
        let found = self.world.parts().nth(usize::from(input.byte() % 8));
        found.unwrap_or_else(|| {
            PartId::from_bits(u64::from(input.word()) << 32 | u64::from(input.word()))
        })
    }

    pub fn filter(&self, input: &mut Input) -> Filter {
        match input.byte() % 8 {
            7 => Filter::layers(input.word()).ignoring(self.part(input)),
            _ => Filter::ALL,
        }
    }

    pub fn change_world(&mut self, input: &mut Input) -> Option<()> {
        let part = self.part(input);
        match input.byte() % 11 {
            0..3 => self.add(input),
            call @ 3..7 => {
                let mut pose = V::pose(input);
                if input.flag() {
                    pose = self.world.pose(part)?.with_child(pose);
                }
                accepted(self.world.would_hit(part, pose, &self.characters));
                accepted(match call {
                    3 => self.world.teleport_part(part, pose),
                    4 => self
                        .world
                        .try_move_part(part, pose, &mut self.characters)
                        .map(drop),
                    _ => self.world.move_part(part, pose),
                })?;
                sound(self.world.pose(part)).map(drop)
            }
            7 => accepted(self.world.remove(part)),
            9 => accepted(self.world.set_enabled(part, input.flag())),
            8 => accepted(self.world.set_surface_velocity(part, input.vector::<V>())),
            _ => {
                let poses = input.forge(self.world.poses().to_bytes(), Poses::from_bytes)?;
                accepted(self.world.restore_poses(&poses))
            }
        }
    }

    fn add(&mut self, input: &mut Input) -> Option<()> {
        let mesh = accepted(V::mesh(input))?;
        sound(mesh.bounds());
        let mut part = Part::new(mesh.with_tag(input.word()));
        for _ in 0..input.byte() % 4 {
            part = match input.byte() % 10 {
                0 => part.at(input.vector::<V>()),
                1 => part.pose(V::pose(input)),
                2 => part.scale(input.vector::<V>()),
                3 => part.one_way(),
                4 => part.moving(),
                5 => part.trigger(),
                6 => part.layers(input.word()),
                7 => part.carrier(),
                8 => part.surface_velocity(input.vector::<V>()),
                _ => part.key(input.id()),
            };
        }
        accepted(self.world.add(part)).map(drop)
    }

    pub fn query(&mut self, input: &mut Input) {
        let (world, filter) = (&self.world, self.filter(input));
        let (a, b, reach) = (input.vector::<V>(), input.vector::<V>(), input.number());
        match input.byte() % 5 {
            0 => _ = sound(world.cast_ray(a, b, reach, filter)),
            1 => _ = sound(world.nearest_point(a, reach, filter)),
            2 => {
                let capsule = input.capsule();
                sound(world.cast_capsule(capsule, b, reach, filter));
                world.fits(capsule, filter);
                world.is_inside(a, self.part(input));
            }
            3 => {
                let (points, mut clear) = (input.list(Input::vector::<V>), Vec::new());
                world.are_clear(a, &points, filter, &mut clear);
                let singly = points.iter().map(|&point| world.is_clear(a, point, filter));
                assert_eq!(clear, singly.collect::<Vec<_>>());
            }
            _ => {
                let bodies = self.crowd.bodies(&self.characters);
                let (bodies, capsule) = (bodies.ignoring(input.word() as usize), input.capsule());
                sound((
                    bodies.cast_ray(a, b, reach),
                    bodies.cast_capsule(capsule, b, reach),
                ));
                bodies.overlapping(capsule, &mut Vec::new());
            }
        }
    }
}

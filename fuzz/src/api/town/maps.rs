//! Baking, changing and asking a map.

use surefoot::Eye;
use surefoot::draw::Drawing;
use surefoot::route::{Bake, Budget, CellId, Costs, Link, LinkId};
use surefoot::steer::Journey;

use super::{Input, Space, Town, place};
use crate::{accepted, sound};

pub fn costs(input: &mut Input) -> Costs {
    (0..input.byte() % 3).fold(Costs::default(), |costs, _| match input.byte() % 3 {
        0 => costs.tag(input.word() % 4, input.number()),
        1 => costs.barring(input.word() % 4),
        _ => costs.margin(input.number()),
    })
}

impl<V: Space> Town<V> {
    pub(super) fn change_map(&mut self, input: &mut Input) -> Option<()> {
        let link = self.links.get(usize::from(input.byte() % 4)).copied();
        let link = link.unwrap_or_else(|| LinkId::from_bits(input.word()));
        let (world, map) = (&self.game.world, &mut self.map);
        match input.byte() % 8 {
            0 => {
                let link = Link::new(place::<V>(input), place::<V>(input));
                let kinds = [link, link.one_way(), link.length(input.number())];
                self.links.push(accepted(map.add_link(input.pick(&kinds)))?);
            }
            1 => {
                let part = self.game.part(input);
                let mut stops = vec![world.pose(part)?];
                stops.extend((0..input.byte() % 3).map(|_| V::pose(input)));
                self.links
                    .push(accepted(map.add_lift(world, part, &stops))?);
            }
            2 => accepted(map.switch_link(link, input.flag()))?,
            3 => accepted(map.remove_link(link))?,
            4 => map.set_budget(Budget {
                steps: input.word(),
                cells: input.word(),
            }),
            5 => accepted(map.reach_from(place::<V>(input)))?,
            6 => self.map = accepted(self.bake.load(world, &map.to_bytes()))?,
            _ => self.bake_anew(input)?,
        }
        Some(())
    }

    /// For any body, but at most two tiles across.
    fn bake_anew(&mut self, input: &mut Input) -> Option<()> {
        let mut bake = Bake::new(self.game.config(input));
        for _ in 0..input.byte() % 3 {
            bake = match input.byte() % 4 {
                0 => bake.up(input.vector::<V>()),
                1 => bake.leaps(input.number(), input.number(), input.number()),
                2 => bake.motor(
                    &input.motor(self.game.motor.config().clone()),
                    input.number(),
                ),
                _ => bake.reachable_from([place::<V>(input)]),
            };
        }
        let spot = place::<V>(input);
        let bake = bake.within(spot, spot);
        self.map = accepted(bake.bake(&self.game.world))?;
        (self.bake, self.is_forged) = (bake, false);
        Some(())
    }

    pub(super) fn ask(&mut self, input: &mut Input) -> Option<()> {
        let (from, to, within) = (place::<V>(input), place::<V>(input), input.number() * 3.0);
        let (game, map) = (&self.game, &mut self.map);
        let route = match input.byte() % 8 {
            0 => {
                let route = map.route(from, to);
                assert!(
                    self.is_forged || route.is_ok() == map.can_reach(from, to),
                    "{route:?}"
                );
                route
            }
            1 => map.route_with(from, to, &costs(input)),
            2 => map.route_toward(from, to, &costs(input)),
            3 => {
                self.field = accepted(map.field(to, &costs(input)));
                map.route_in(self.field.as_mut()?, from)
            }
            // The field may be of an older map, or of another.
            4 => map.route_in(self.field.as_mut()?, from),
            5 => {
                map.is_heard(from, to, within);
                let found = map.random_place(from, within, input.id());
                map.route(from, sound(found)?)
            }
            6 => {
                let eye = Eye::new(to, input.vector::<V>());
                let hidden = map.hiding_place(from, within, &game.world, &game.sight, eye);
                map.route(from, sound(hidden)?)
            }
            _ => {
                let is_east = |place: V| sound(place).to_vec3().x > to.to_vec3().x;
                let found = map.nearest_place(from, within, is_east)?;
                map.route(from, found)
            }
        };
        let route = accepted(route)?;
        sound((
            route.length(),
            route.end(),
            Drawing::new().route(&route).lines(),
        ));
        assert!(
            route
                .points()
                .iter()
                .all(|(point, _)| point.to_vec3().is_finite())
        );
        if input.flag() {
            self.journey = Journey::along(&route);
        }
        Some(())
    }

    pub(super) fn draw(&mut self, input: &mut Input) -> Option<()> {
        let cell = match input.byte() % 4 {
            0 => return Some(_ = sound(Drawing::new().map(&self.map).lines())),
            1 => CellId::from_bits(u64::from(input.word()) << 32 | u64::from(input.word())),
            _ => self.map.cell_at(place::<V>(input))?,
        };
        for exit in self.map.exits(cell) {
            let beyond: Vec<_> = self.map.outline(sound(exit).to).collect();
            assert!(!sound(beyond).is_empty());
        }
        Some(())
    }
}

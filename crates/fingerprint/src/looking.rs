//! Queries and sight.

use surefoot::sight::{Senses, Target, Viewer, Zone};
use surefoot::{Capsule, Error, Eye, Filter, Fov, Sight};

use crate::Tally;
use crate::levels::{Dimension, Yard};

pub fn look_around<V: Dimension>(tally: &mut Tally) -> Result<(), Error> {
    let mut yard = Yard::<V>::new(tally)?;
    let sight = Sight::from_zones(&[
        Zone::new(Fov::round(70.0)?, 15.0).lose_range(18.0),
        Zone::new(Fov::new(200.0, 80.0)?, 6.0).gain(0.3),
    ])?;
    let spots =
        [(); 24].map(|()| tally.deal_vector::<V>([11.0, 0.8, 11.0]) + V::at([0.0, 1.0, 0.0]));
    let (mut senses, body) = (Senses::new(), [V::default(), V::at([0.0, 0.6, 0.0])]);
    senses.set_budget(Some(200));
    for tick in 0..60 {
        yard.go_to(3 * tick)?;
        let (world, way) = (&yard.world, tally.deal_vector::<V>([1.0, 0.3, 1.0]));
        let from = spots[tick as usize % spots.len()];
        let capsule = Capsule::<V>::new(from, from + body[1], 0.15);
        let hits = [
            world.cast_ray(from, way, 30.0, Filter::ALL),
            world.cast_capsule(capsule, way, 30.0, Filter::ALL),
            world.nearest_point(from, 5.0, Filter::ALL),
        ];
        for hit in hits.into_iter().flatten() {
            tally.vectors([hit.point, hit.normal]);
            tally.numbers([hit.distance]);
        }
        tally.word(world.fits(capsule, Filter::ALL));
        tally.vectors(sight.outline(world, Eye::new(from, way)));

        let viewers: Vec<_> = (0..)
            .zip(spots)
            .map(|(id, spot)| Viewer::new(id, &sight, Eye::new(spot, way)))
            .collect();
        let targets: Vec<_> = (0..)
            .zip(spots)
            .map(|(id, spot)| Target::new(id, spot).points(&body))
            .collect();
        tally.word(senses.update(world, &viewers, &targets, 0.2)?.len() as u64);
        tally.numbers((1..24).map(|target| senses.awareness(0, target).level()));
        tally.numbers(spots.map(|spot| {
            sight
                .look(world, Eye::new(from, way), &[spot, spot + body[1]])
                .share()
        }));
    }
    Ok(())
}

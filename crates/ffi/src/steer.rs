//! Following walls.

use surefoot::steer::{WallFollower, WallState};

use crate::*;

/// The hand that is kept to a wall.
#[export(from = surefoot::steer::Side)]
enum Side {
    /// Whichever hand takes the smaller turn at the first wall.
    Nearer = 0,
    /// The wall is kept on the left.
    Left = 1,
    /// The wall is kept on the right.
    Right = 2,
}

/// Walks ahead until it meets a wall, then runs along it. In 2D from the side, it turns back at walls.
#[export(settings)]
#[derive(Default)]
struct WallFollower {
    size: u32,
    /// Lengths a second.
    #[export(needed)]
    speed: f32,
    /// The axes that tell left from right, of the character's dimension; Y up by default.
    axes: Option<&Axes<V>>,
    /// The gap between the wall and the body, up to 12 radii.
    distance: f32,
    /// How quickly it turns, per second.
    turn_rate: f32,
    /// `distance` counts. Otherwise it is three quarters of the radius.
    has_distance: bool,
    /// `turn_rate` counts. Otherwise it grows with the speed.
    has_turn_rate: bool,
}

/// All that a wall follower carries from one tick to the next. Any field may be changed at any time.
#[export]
#[derive(Default)]
struct WallState<V> {
    size: u32,
    /// The hand that it keeps to the wall.
    side: Enum<Side>,
    /// Where it faces and walks.
    #[export(needed)]
    facing: V,
    /// The level unit normal of the wall that it follows; none while it looks for one.
    wall: Option<V>,
}

impl Input for SurefootWallFollower {
    /// The axes are looked up once the dimension is known.
    type Rust = (WallFollower, u64);

    fn check(self) -> Outcome<Self::Rust> {
        let mut follower = WallFollower::new(self.speed);
        if self.has_distance != 0 {
            follower = follower.distance(self.distance);
        }
        if self.has_turn_rate != 0 {
            follower = follower.turn_rate(self.turn_rate);
        }
        Ok((follower, self.axes))
    }
}

in_both! { SurefootWallState, SurefootWallState2;
    impl Input for C {
        type Rust = WallState<V>;

        fn check(self) -> Outcome<WallState<V>> {
            let mut state = WallState::new(self.facing, Side::from_c(self.side, "side")?);
            state.wall = Some(self.wall.into()).filter(|&wall| wall != V::ZERO);
            Ok(state)
        }
    }

    impl From<WallState<V>> for C {
        fn from(state: WallState<V>) -> Self {
            Self {
                size: 0,
                side: state.side.to_c(),
                facing: state.facing.into(),
                wall: state.wall.unwrap_or_default().into(),
            }
        }
    }
}

#[export]
impl WallFollower {
    /// Updates `state`, and gives the wish for the character's next step of `dt` seconds, alone or in a crowd.
    fn wish(
        self,
        state: InOut<WallState<V>>,
        world: &World<V>,
        character: &mut Character<V>,
        dt: f32,
    ) -> Wish<V> {
        let follower = match self {
            (follower, 0) => follower,
            (follower, axes) if V::DIMENSIONS == 2 => follower.axes2(*Axes::<Vec2>::get(axes)?),
            (follower, axes) => follower.axes(*Axes::<Vec3>::get(axes)?),
        };
        follower.wish(&mut state, world, character, dt)
    }
}

#[export]
impl WallState<V> {
    /// The state as bytes.
    fn save(self) -> Vec<u8> {
        self.to_bytes()
    }

    /// The state that gave these bytes.
    #[export(result_first)]
    fn restore(bytes: &[u8]) -> WallState<V> {
        WallState::<V>::from_bytes(bytes)?
    }
}

//! Following walls.

use surefoot::steer::{Side, WallFollower, WallState};
use surefoot::{Vec2, Vec3, Vector, World};

use crate::axes::{SurefootAxes, axes_of};
use crate::axes2::axes2_of;
use crate::call::{Failure, Outcome, SurefootResult};
use crate::character::{SurefootCharacter, change};
use crate::handles::read;
use crate::memory::Input;
use crate::vectors::{SurefootVec2, SurefootVec3};
use crate::wish::{SurefootWish, SurefootWish2, Walk};
use crate::world::SurefootWorld;

/// Whichever hand takes the smaller turn at the first wall.
pub const SUREFOOT_SIDE_NEARER: u32 = 0;
/// The wall is kept on the left.
pub const SUREFOOT_SIDE_LEFT: u32 = 1;
/// The wall is kept on the right.
pub const SUREFOOT_SIDE_RIGHT: u32 = 2;

/// Walks ahead until it meets a wall, then runs along it. In 2D from the side, it turns back at walls.
/// All but `size` and `speed` may be left at 0.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct SurefootWallFollower {
    pub size: u32,
    /// Lengths a second.
    pub speed: f32,
    /// The axes that tell left from right, of the character's dimension; 0 for Y up.
    pub axes: SurefootAxes,
    /// The gap between the wall and the body, up to 12 radii.
    pub distance: f32,
    /// How quickly it turns, per second.
    pub turn_rate: f32,
    /// Flag: `distance` counts. Otherwise it is three quarters of the radius.
    pub has_distance: u32,
    /// Flag: `turn_rate` counts. Otherwise it grows with the speed.
    pub has_turn_rate: u32,
}

/// All that a wall follower carries from one tick to the next. Any field may be changed at any time.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct SurefootWallState {
    pub size: u32,
    /// A `SUREFOOT_SIDE_...`.
    pub side: u32,
    /// Where it faces and walks.
    pub facing: SurefootVec3,
    /// The level unit normal of the wall that it follows; zero while it looks for one.
    pub wall: SurefootVec3,
}

/// A `SurefootWallState` in 2D.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct SurefootWallState2 {
    pub size: u32,
    pub side: u32,
    pub facing: SurefootVec2,
    pub wall: SurefootVec2,
}

layouts!(growing SurefootWallFollower, SurefootWallState, SurefootWallState2);

impl Input for SurefootWallFollower {
    /// The axes are looked up once the dimension is known.
    type Rust = (WallFollower, SurefootAxes);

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
            let side = match self.side {
                SUREFOOT_SIDE_NEARER => Side::Nearer,
                SUREFOOT_SIDE_LEFT => Side::Left,
                SUREFOOT_SIDE_RIGHT => Side::Right,
                side => return Err(Failure::unknown("side", side, "SUREFOOT_SIDE_")),
            };
            let mut state = WallState::new(self.facing, side);
            state.wall = Some(self.wall.into()).filter(|&wall| wall != V::ZERO);
            Ok(state)
        }
    }

    impl From<WallState<V>> for C {
        fn from(state: WallState<V>) -> Self {
            Self {
                size: 0,
                side: match state.side {
                    Side::Nearer => SUREFOOT_SIDE_NEARER,
                    Side::Left => SUREFOOT_SIDE_LEFT,
                    Side::Right => SUREFOOT_SIDE_RIGHT,
                },
                facing: state.facing.into(),
                wall: state.wall.unwrap_or_default().into(),
            }
        }
    }
}

unsafe fn follow<V: Vector>(
    follower: *const SurefootWallFollower,
    state: *mut (impl Input<Rust = WallState<V>> + From<WallState<V>>),
    world: SurefootWorld,
    character: SurefootCharacter,
    dt: f32,
) -> Outcome<Walk<V>> {
    let follower = match get!(follower) {
        (follower, 0) => follower,
        (follower, axes) if V::DIMENSIONS == 2 => follower.axes2(axes2_of(axes)?),
        (follower, axes) => follower.axes(axes_of(axes)?),
    };
    let (place, mut state) = (out!(state), get!(state));
    let world = read::<World<V>>(world)?;
    let velocity = change(character, |character, _| {
        follower.velocity(&mut state, &world, character, dt)
    })?;
    place.put(state);
    Ok(Walk(velocity))
}

/// Updates `state`, and gives the wish for the character's next step of `dt` seconds, alone or in a crowd.
/// It feels for walls with trial steps, which leave the character as it was but clear its bumps.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_wall_follower_wish(
    follower: *const SurefootWallFollower,
    state: *mut SurefootWallState,
    world: SurefootWorld,
    character: SurefootCharacter,
    dt: f32,
    wish: *mut SurefootWish,
) -> SurefootResult {
    give!(wish, follow::<Vec3>(follower, state, world, character, dt)?)
}

/// `surefoot_wall_follower_wish` in 2D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_wall_follower_wish2(
    follower: *const SurefootWallFollower,
    state: *mut SurefootWallState2,
    world: SurefootWorld,
    character: SurefootCharacter,
    dt: f32,
    wish: *mut SurefootWish2,
) -> SurefootResult {
    give!(wish, follow::<Vec2>(follower, state, world, character, dt)?)
}

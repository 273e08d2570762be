//! Other libraries' types mean the same as ours.

macro_rules! glam_test {
    ($feature:literal, $glam:ident) => {
        #[cfg(feature = $feature)]
        #[test]
        fn $glam() {
            use surefoot::{Axes, Quat, Vec2};
            let direction = $glam::Vec3::new(1.0, 2.0, 2.0) / 3.0;
            let ours = Axes::Y_UP.look_rotation(direction);
            let theirs = $glam::Quat::from(ours);
            crate::near::near3((theirs * $glam::Vec3A::NEG_Z).into(), direction);
            assert_eq!(Quat::from(theirs), ours);
            assert_eq!($glam::Vec2::from(Vec2::Y), $glam::Vec2::Y);
        }
    };
}

glam_test!("glam027", glam027);
glam_test!("glam032", glam032);
glam_test!("glam033", glam033);

#[cfg(feature = "mint")]
#[test]
fn mint() {
    use surefoot::{Quat, Vec2, Vec3};
    let (x, y, z) = (1.0, 2.0, 3.0);
    let theirs = mint::Quaternion {
        v: mint::Vector3 { x, y, z },
        s: 4.0,
    };
    assert_eq!(Quat::from(theirs), Quat::new(x, y, z, 4.0));
    assert_eq!(mint::Quaternion::from(Quat::from(theirs)), theirs);
    assert_eq!(Vec3::from(mint::Point3 { x, y, z }), Vec3::new(x, y, z));
    assert_eq!(mint::Vector2::from(Vec2::new(x, y)), mint::Vector2 { x, y });
}

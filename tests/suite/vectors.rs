//! glam's types, radians, and the arithmetic of angles.

use approx::{assert_abs_diff_eq, assert_relative_eq, assert_relative_ne};
use polyturn::glam::{DAffine2, DVec2, IVec2, Vec2, dvec2, ivec2, vec2};
use polyturn::*;
use proptest::prelude::*;

use crate::support::*;

#[test]
fn vectors_convert_and_turn_in_place() {
    assert_eq!(Point::from(vec2(0.1, 2.0)), Point::from(dvec2(0.1, 2.0)));
    assert_eq!(Vec2::from(Point::from(ivec2(1, -2))), vec2(1.0, -2.0));
    assert_eq!(DVec2::from(Point::new(0.1, 2.0)), dvec2(0.1, 2.0));
    assert_eq!(IVec2::try_from(Cell::from(ivec2(3, -4))), Ok(ivec2(3, -4)));
    assert!(IVec2::try_from(Cell::new(1 << 31, 0)).is_err());
    assert_relative_eq!(Point::new(0.1 + 0.2, 1.0), Point::new(0.3, 1.0));
    assert_relative_ne!(Point::new(0.3, 1.1), Point::new(0.3, 1.0));

    let rotation = Rotation::new(Angle::RIGHT).with_origin([1, 1]);
    let (mut wide, mut narrow, mut cells) = ([dvec2(0.1, 0.0)], [vec2(0.1, 0.0)], [ivec2(0, 0)]);
    rotation.apply_in_place(&mut wide).unwrap();
    rotation.apply_in_place_f32(&mut narrow).unwrap();
    rotation.apply_to_cells(&mut cells).unwrap();
    assert_eq!((wide, narrow, cells), ([dvec2(2.0, 0.1)], [vec2(2.0, 0.1)], [ivec2(1, 0)]));
}

#[test]
fn cells_that_cannot_turn_stay_as_they_were() {
    let before = [ivec2(1e9 as i32, 0), ivec2(-1e9 as i32, 0)];
    for rotation in [
        Rotation::new(Angle::cw(30).unwrap()),
        Rotation::new(Angle::RIGHT).with_origin([0.5, 0.0]),
        Rotation::new(Angle::RIGHT).with_origin([f64::NAN, 0.0]),
        Rotation::new(Angle::HALF).with_origin([1e9, 0.0]),
    ] {
        let mut cells = before;
        assert!(rotation.apply_to_cells(&mut cells).is_err());
        assert_eq!(cells, before);
    }
}

#[test]
fn multiples_of_half_pi_are_right_angles() {
    for count in (-1000..1000).chain([100_001, -1_000_003]) {
        let expected = Angle::cw(90 * count).unwrap();
        let (narrow, wide) = (count as f32, f64::from(count));
        for radians in [narrow * std::f32::consts::FRAC_PI_2, (narrow * 90.0).to_radians()] {
            assert_eq!(Angle::from_cw_radians(radians).unwrap(), expected);
        }
        assert_eq!(Angle::from_ccw_radians(-wide * std::f64::consts::FRAC_PI_2).unwrap(), expected);
    }
    assert_ne!(Angle::from_cw_radians(std::f64::consts::FRAC_PI_2 + 1e-12).unwrap(), Angle::RIGHT);
    assert_abs_diff_eq!(Angle::from_cw_radians(0.3).unwrap().cw_radians(), 0.3, epsilon = 1e-15);
    assert!(Angle::from_cw_radians(f32::NAN).is_err());
    assert!(Angle::from_cw_radians(f64::INFINITY).is_err());
}

#[test]
fn angles_add_as_decimals() {
    let tenths = |count: i32| Angle::cw(f64::from(count) / 10.0).unwrap();
    let counts = || (-3600..3600).step_by(225).chain([1, 2, 449, -3599]);
    for (one, other) in counts().flat_map(|one| counts().map(move |other| (one, other))) {
        assert_eq!(tenths(one) + tenths(other), tenths(one + other));
        assert_eq!(tenths(one) - tenths(other), tenths(one - other));
        assert_eq!(-tenths(one), tenths(-one));
    }
    let mut tiny = Angle::cw(1e-300).unwrap();
    assert_eq!(tiny + tenths(300), tenths(300));
    tiny += Angle::RIGHT;
    tiny -= Angle::RIGHT;
    assert_eq!(tiny, Angle::cw(1e-300).unwrap());
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_affine_is_glams_and_the_inverse_undoes_it(
        degrees in -360.0..360.0_f64, flip: bool, is_up: bool, origin in [-9.0..9.0, -9.0..9.0],
    ) {
        let (y_axis, sign) = if is_up { (YAxis::Up, -1.0) } else { (YAxis::Down, 1.0) };
        let rotation = Rotation::new(Angle::cw(degrees).unwrap())
            .with_origin(origin).with_flip(flip).with_y_axis(y_axis).with_grid_step(Step::ONE);
        let scale = dvec2(if flip { -1.0 } else { 1.0 }, 1.0);
        let expected = DAffine2::from_scale_angle_translation(scale, sign * degrees.to_radians(), origin.into())
            * DAffine2::from_translation(-DVec2::from(origin));
        prop_assert!(rotation.to_affine2().abs_diff_eq(expected, 1e-12));
        prop_assert!(rotation.to_mat2().abs_diff_eq(expected.matrix2, 1e-12));
        let back = rotation.inverse().apply(expected.transform_point2(dvec2(0.3, 0.7))).unwrap();
        assert_abs_diff_eq!(back, Point::new(0.3, 0.7), epsilon = 1e-12);
    }
}

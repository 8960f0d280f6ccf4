//! Loads corners and an origin from a game's own JSON, turns them, checks them and exports them.

use approx::assert_abs_diff_eq;
use polyturn::glam::DVec2;
use polyturn::{Angle, Piece, Point, Rotation, Shape};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
struct Footprint {
    origin: Point,
    corners: Vec<Point>,
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let json = r#"{"origin": [2, 1], "corners": [[0, 0], [6, 0], [6, 2], [2, 2], [2, 5], [0, 5]]}"#;
    let Footprint { origin, corners } = serde_json::from_str(json)?;
    let hall = Piece::from_shape("hall", Shape::new(corners.clone())?).with_origin(origin)?;

    let angle = Angle::from_cw_radians(std::f32::consts::FRAC_PI_6)?;
    let turned = hall.turn(angle)?.piece().to_shape()?;

    // A sprite is not snapped, so the outline lies within half a grid step of it.
    let sprite = Rotation::new(angle).with_origin(origin).to_affine2();
    for (&before, &after) in corners.iter().zip(turned.corners()) {
        let drawn: DVec2 = sprite.transform_point2(before.into());
        assert_abs_diff_eq!(after, drawn.into(), epsilon = 0.5);
    }

    println!("{}", serde_json::to_string(&Footprint { origin, corners: turned.corners().into() })?);
    Ok(())
}

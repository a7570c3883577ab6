//! Splits textured triangles until the colours at their corners follow the texture, since the stage knows no others.

use super::{Corner, Skin};
use nalgebra::{Matrix3, Vector3};

/// The edge that is aimed for, in the unit of [`Corner::position`]: about two pixels of the stage.
const FINEST_EDGE: f32 = 300.0;
/// What splitting may add. Edges stay longer where that is not enough.
const MOST_NEW_TRIANGLES: usize = 300_000;

/// The corners of a surface, with its textures worked into their colours.
pub fn with_textures(corners: &[Corner], skin: &Skin) -> Vec<Corner> {
    let triangles = corners.as_chunks::<3>().0;
    let textured = || triangles.iter().zip(&skin.patches).filter(|(_, patch)| patch.is_some());
    let most = textured().count() + MOST_NEW_TRIANGLES;
    let mut edge = FINEST_EDGE;
    while textured().flat_map(|(triangle, _)| pieces(positions(triangle), edge)).nth(most).is_some() {
        edge *= 1.25;
    }

    let mut painted = Vec::with_capacity(corners.len());
    for (index, triangle) in triangles.iter().enumerate() {
        let positions = positions(triangle);
        let area = (positions.column(1) - positions.column(0)).cross(&(positions.column(2) - positions.column(0)));
        let Some(filter) = skin.filter(index, (area.norm() / (edge * edge)).max(1.0)) else {
            painted.extend(triangle);
            continue;
        };
        let normals = Matrix3::from(triangle.map(|corner| corner.normal.map(f32::from)));
        let colours = Matrix3::from(triangle.map(|corner| corner.colour.map(f32::from)));
        // Where a file's winding is mixed, a face's normals still all lie on its own side, so they can be blended.
        painted.extend(pieces(positions, edge).flatten().map(|shares| Corner {
            position: (positions * shares).map(|value| value.round() as i16).into(),
            normal: (normals * shares).map(|value| value.round() as i8).into(),
            colour: (colours * shares).component_mul(&filter(shares)).map(|value| value.round() as u8).into(),
        }));
    }
    painted
}

fn positions(triangle: &[Corner; 3]) -> Matrix3<f32> {
    triangle.map(|corner| corner.position.map(f32::from)).into()
}

/// Halves a triangle's longest edge until none is longer than `edge`, so that neighbours split theirs alike. Each
/// corner of a piece is given by the shares that the whole triangle's corners have in it.
fn pieces(positions: Matrix3<f32>, edge: f32) -> impl Iterator<Item = [Vector3<f32>; 3]> {
    let (mut whole, mut pending) = (Some([Vector3::x(), Vector3::y(), Vector3::z()]), Vec::new());
    std::iter::from_fn(move || {
        let mut piece = whole.take().or_else(|| pending.pop())?;
        loop {
            let lengths = Vector3::from_fn(|side, _| (positions * (piece[side] - piece[(side + 1) % 3])).norm());
            let (side, longest) = lengths.argmax();
            if longest <= edge {
                return Some(piece);
            }
            piece.rotate_left(side);
            let middle = (piece[0] + piece[1]) / 2.0;
            pending.push([middle, piece[1], piece[2]]);
            piece[1] = middle;
        }
    })
}

//! Wood, marble, linen and granite, computed for each pixel, so that they are sharp at any size.

use super::{
    layout::Layout,
    theme::{Material, Rgb, Theme},
};

/// A number in `-0.5..0.5` that depends only on its arguments.
fn random(x: i32, y: i32, seed: u32) -> f32 {
    let mut bits =
        (x as u32).wrapping_mul(0x9e37_79b1) ^ (y as u32).wrapping_mul(0x85eb_ca77) ^ seed;
    bits = (bits ^ (bits >> 15)).wrapping_mul(0x2c1b_3c6d);
    bits = (bits ^ (bits >> 13)).wrapping_mul(0x297a_2d39);
    (bits >> 8) as f32 / (1 << 24) as f32 - 0.5
}

/// Smooth noise with features about one unit wide. The arguments are not negative.
#[inline]
fn noise(x: f32, y: f32, seed: u32) -> f32 {
    let (left, top) = (x as i32, y as i32);
    let smooth = |t: f32| t * t * (3.0 - 2.0 * t);
    let mix = |a: f32, b: f32, t: f32| a + (b - a) * t;
    let (across, down) = (smooth(x - left as f32), smooth(y - top as f32));
    let row = |y| mix(random(left, y, seed), random(left + 1, y, seed), across);
    mix(row(top), row(top + 1), down)
}

/// Rises from 0 to 1 and falls back, once for each unit.
fn wave(t: f32) -> f32 {
    let t = t + 1024.0;
    1.0 - (2.0 * (t - t as i32 as f32) - 1.0).abs()
}

/// How much lighter or darker a point is. `u` runs along the grain; both are counted in squares.
fn shade(material: Material, u: f32, v: f32, seed: u32) -> f32 {
    let own = |salt| random(salt, 0, seed);
    let tone = 0.07 * own(1);
    tone + match material {
        Material::Wood => {
            let rings = (v + 0.16 * u * own(2)) * (6.0 + 4.0 * own(3))
                + 2.2 * noise(1.1 * u, 2.3 * v, seed);
            let late_wood = wave(rings).powi(4);
            let fibres = noise(2.5 * u, 58.0 * v + 2.0 * rings + 8.0, seed ^ 1);
            0.02 - 0.085 * late_wood + 0.085 * fibres
        }
        Material::Marble => {
            let cloud = noise(2.2 * u, 2.2 * v, seed) + 0.4 * noise(6.0 * u, 6.0 * v, seed ^ 1);
            let detail = noise(21.0 * u, 21.0 * v, seed ^ 2);
            let vein = wave(
                2.2 * (u * own(2) + v * (0.5 + own(3))) + 0.9 * cloud + 0.06 * detail + own(4),
            );
            0.1 * cloud + 0.03 * detail + 0.15 * vein.powi(14) - 0.01
        }
        Material::Linen => {
            0.075 * (noise(4.0 * u, 46.0 * v, seed) + noise(46.0 * u, 4.0 * v, seed ^ 1))
                + 0.04 * noise(2.0 * u, 2.0 * v, seed ^ 2)
        }
        Material::Granite => {
            let (a, b) = (0.8 * u + 0.6 * v, 0.8 * v - 0.6 * u + 16.0);
            let crystals =
                noise(30.0 * a, 30.0 * b, seed) + 0.7 * noise(53.0 * u, 53.0 * v, seed ^ 1);
            0.22 * crystals * crystals.abs()
                + 0.04 * crystals
                + 0.07 * noise(3.0 * u, 3.0 * v, seed ^ 2)
        }
    }
}

/// The frame and the squares, with `scale` pixels to each of the layout's.
pub fn render(
    layout: &Layout,
    theme: &Theme,
    scale: i32,
) -> Result<cairo::ImageSurface, cairo::Error> {
    let [side, frame, cell] = [layout.side(), layout.frame, layout.cell].map(|size| size * scale);
    let unit = 1.0 / cell as f32;
    let mut pixels = Vec::with_capacity((4 * side * side) as usize);
    let mut draw = |Rgb(red, green, blue): Rgb, shade: f32| {
        // Darker wood is also redder, so blue changes most.
        let warmth = if theme.material == Material::Wood {
            0.3
        } else {
            0.0
        };
        let channel =
            |value: f64, gain: f32| u32::from((255.0 * value as f32 * (1.0 + gain * shade)) as u8);
        let pixel = channel(red, 1.0 - warmth / 2.0) << 16
            | channel(green, 1.0) << 8
            | channel(blue, 1.0 + warmth);
        pixels.extend((0xff00_0000 | pixel).to_ne_bytes());
    };
    let inside = frame..side - frame;
    for y in 0..side {
        let mut x = 0;
        while x < side {
            if !inside.contains(&x) || !inside.contains(&y) {
                // Four lengths of moulding, mitred at the corners.
                let lengthwise = y.min(side - 1 - y) <= x.min(side - 1 - x);
                let (along, across) = if lengthwise { (x, y) } else { (y, x) };
                let seed = 0x51ed_270b_u32.wrapping_mul(1 + u32::from(lengthwise));
                let (along, across) = (along as f32 * unit * 0.6, across as f32 * unit);
                draw(
                    theme.frame,
                    1.3 * shade(theme.material, along, across, seed),
                );
                x += 1;
                continue;
            }
            let place = ((x - frame) / cell, (y - frame) / cell);
            let (file, rank) = layout.orient(place);
            let seed = ((file * 16 + rank + 1) as u32).wrapping_mul(0x6c07_8965);
            let dark = layout.square_at_cell(place).is_some();
            let down = ((y - frame) % cell) as f32 * unit;
            for across in (0..cell).map(|x| x as f32 * unit) {
                // Inlaid squares lie with their grain crosswise.
                if dark {
                    draw(theme.dark, 1.15 * shade(theme.material, down, across, seed));
                } else {
                    let veins = if theme.material == Material::Marble {
                        -0.6
                    } else {
                        0.6
                    };
                    draw(
                        theme.light,
                        veins * shade(theme.material, across, down, seed),
                    );
                }
            }
            x += cell;
        }
    }
    let surface =
        cairo::ImageSurface::create_for_data(pixels, cairo::Format::Rgb24, side, side, 4 * side)?;
    surface.set_device_scale(scale.into(), scale.into());
    Ok(surface)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use dama::rules::{Color, SLOVAK};

    use super::*;
    use crate::ui::board::theme::THEMES;

    #[test]
    fn no_two_squares_look_the_same() {
        let layout = Layout::new(&SLOVAK, Color::White, 200);
        for theme in &THEMES {
            let pixels = render(&layout, theme, 1).unwrap().take_data().unwrap();
            let middle_line = |square| {
                let (x, y) = layout.corner(square);
                pixels[4 * ((y + layout.cell / 2) * layout.side() + x) as usize..]
                    [..4 * layout.cell as usize]
                    .to_vec()
            };
            let lines: HashSet<_> = SLOVAK.board.squares.into_iter().map(middle_line).collect();
            assert_eq!(lines.len(), 32, "{}", theme.name);
        }
    }
}

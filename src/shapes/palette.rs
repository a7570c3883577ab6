//! Muted materials that read on a light stage and on a dark one.

use crate::geometry::Rgb;

pub const OAK: Rgb = [203, 165, 119];
pub const PALE_OAK: Rgb = [220, 189, 146];
pub const WALNUT: Rgb = [138, 97, 69];
pub const EBONY: Rgb = [58, 44, 36];
pub const TEAK: Rgb = [180, 130, 86];

pub const LINEN: Rgb = [232, 225, 211];
pub const OATMEAL: Rgb = [199, 186, 165];
pub const SAGE: Rgb = [139, 160, 138];
pub const TEAL: Rgb = [80, 122, 128];
pub const PALE_TEAL: Rgb = [94, 138, 143];
pub const DENIM: Rgb = [112, 136, 165];
pub const OCHRE: Rgb = [210, 165, 84];
pub const TERRACOTTA: Rgb = [188, 110, 84];

pub const PORCELAIN: Rgb = [233, 234, 231];
pub const GRAPHITE: Rgb = [72, 76, 84];
pub const SLATE: Rgb = [122, 129, 140];
pub const STEEL: Rgb = [160, 168, 177];
pub const BRASS: Rgb = [200, 166, 98];
pub const COPPER: Rgb = [193, 127, 92];
pub const RED_ENAMEL: Rgb = [178, 72, 62];

//! Lets public values pass between a played program and its judge. That is no part of the API, so
//! it is hidden here, where a derive would show it.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Color, Key, Point};

#[doc(hidden)]
impl Serialize for Point {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        (self.x, self.y).serialize(to)
    }
}

#[doc(hidden)]
impl<'de> Deserialize<'de> for Point {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Point, D::Error> {
        Deserialize::deserialize(from).map(|(x, y)| Point { x, y })
    }
}

#[doc(hidden)]
impl Serialize for Color {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.pixel().serialize(to)
    }
}

#[doc(hidden)]
impl<'de> Deserialize<'de> for Color {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Color, D::Error> {
        Ok(Option::deserialize(from)?.map_or(Color::NONE, Color::from_pixel))
    }
}

#[derive(Serialize, Deserialize)]
enum AnyKey {
    Char(char),
    Function(u8),
    Named(String),
}

#[doc(hidden)]
impl Serialize for Key {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let key = match *self {
            Key::Char(letter) => AnyKey::Char(letter),
            Key::F(number) => AnyKey::Function(number),
            _ => AnyKey::Named(self.name().to_string()),
        };
        key.serialize(to)
    }
}

#[doc(hidden)]
impl<'de> Deserialize<'de> for Key {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Key, D::Error> {
        match AnyKey::deserialize(from)? {
            AnyKey::Char(letter) => Ok(Key::Char(letter)),
            AnyKey::Function(number) => Ok(Key::F(number)),
            AnyKey::Named(name) => name.parse().map_err(D::Error::custom),
        }
    }
}

//! The cells of an Ogmo layer, which may be written flat or in rows, as numbers or as characters.

use crate::files::formats::limits;
use serde::de::{Deserialize, DeserializeSeed, Deserializer, Error, SeqAccess, Unexpected, Visitor};
use std::fmt;

/// Every value in the array, in order. A character is kept as its code.
#[derive(Default)]
pub struct Cells {
    pub values: Vec<i32>,
    pub are_characters: bool,
}

impl<'de> Deserialize<'de> for Cells {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut cells = Self::default();
        deserializer.deserialize_seq(&mut cells)?;
        Ok(cells)
    }
}

impl<'de> DeserializeSeed<'de> for &mut Cells {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        limits::check(self.values.len(), 2 * limits::SIDE.pow(2), "values in one layer").map_err(D::Error::custom)?;
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for &mut Cells {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an array of tile numbers or of single characters")
    }

    fn visit_i64<E: Error>(self, value: i64) -> Result<(), E> {
        let number = value.try_into().map_err(|_| E::invalid_value(Unexpected::Signed(value), &self))?;
        self.values.push(number);
        Ok(())
    }

    fn visit_u64<E: Error>(self, value: u64) -> Result<(), E> {
        self.visit_i64(value.try_into().unwrap_or(i64::MAX))
    }

    fn visit_str<E: Error>(self, value: &str) -> Result<(), E> {
        let character: char = value.parse().map_err(|_| E::invalid_value(Unexpected::Other("a longer text"), &self))?;
        self.values.push(character as i32);
        self.are_characters = true;
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        while items.next_element_seed(&mut *self)?.is_some() {}
        Ok(())
    }
}

//! The custom types in a `.tiled-project` file: the values of enums, and the properties that classes start with.

use super::node::Node;
use crate::files::formats::json;
use crate::files::formats::linked::{Linked, Location};
use anyhow::Result;
use serde::Deserialize;
use serde_json::value::RawValue;
use std::cell::OnceCell;
use std::collections::{BTreeMap, HashMap};

/// The types of a map's project. The project is looked for only when something needs them.
pub struct Types<'a> {
    location: Location<'a>,
    /// Objects and tiles take properties from the project's classes from Tiled 1.9 on.
    has_classes: bool,
    defined: OnceCell<Result<Defined>>,
}

#[derive(Default)]
struct Defined {
    enums: HashMap<String, CustomType>,
    /// Each class's properties, by their names in lower case.
    classes: HashMap<String, BTreeMap<String, String>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Project {
    #[serde(default)]
    property_types: Vec<CustomType>,
}

/// An enum, or a class.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct CustomType {
    name: String,
    #[serde(default)]
    values: Vec<String>,
    #[serde(default)]
    values_as_flags: bool,
    #[serde(default)]
    members: Vec<Member>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Member {
    name: String,
    #[serde(default)]
    property_type: String,
    value: Box<RawValue>,
}

impl Defined {
    fn read(text: &str) -> Result<Self> {
        let types = json::parse::<Project>(text)?.property_types.into_iter();
        let (classes, enums): (Vec<_>, Vec<_>) = types.partition(|custom| custom.values.is_empty());
        let mut defined = Self::default();
        defined.enums.extend(enums.into_iter().map(|custom| (custom.name.clone(), custom)));
        for class in classes {
            let members = class.members.iter().filter_map(|member| {
                let value = json::text_of(&member.value)?;
                let value = defined.enum_value(&member.property_type, &value).unwrap_or(&value);
                Some((member.name.to_lowercase(), value.to_owned()))
            });
            let members = members.collect();
            defined.classes.insert(class.name, members);
        }
        Ok(defined)
    }

    /// The value that `number` stands for. Several flags at once stand for none.
    fn enum_value(&self, enum_type: &str, number: &str) -> Option<&str> {
        let (custom, number) = (self.enums.get(enum_type)?, number.parse::<u32>().ok()?);
        let index = if custom.values_as_flags { number.is_power_of_two().then(|| number.ilog2())? } else { number };
        custom.values.get(index as usize).map(String::as_str)
    }
}

impl<'a> Types<'a> {
    pub fn new(map: &Node, location: Location<'a>) -> Self {
        let version = map.get("version").unwrap_or_default().split('.').map(|part| part.parse().unwrap_or(0));
        Self { location, has_classes: version.ge([1, 9]), defined: OnceCell::new() }
    }

    fn defined(&self) -> Option<&Defined> {
        let read = || match self.location.project("tiled-project") {
            Some(path) => Linked::default().parse(&path, Defined::read),
            None => Ok(Defined::default()),
        };
        self.defined.get_or_init(read).as_ref().ok()
    }

    /// The property `name` of `node`, unless it is empty. An enum that is saved as a number gives its value.
    pub fn property<'b>(&'b self, node: &'b Node, name: &str) -> Option<&'b str> {
        let value = node.properties.get(name).filter(|value| !value.trim().is_empty())?;
        let named = node.enum_types.get(name).and_then(|enum_type| self.defined()?.enum_value(enum_type, value));
        Some(named.unwrap_or(value))
    }

    /// The property `name` that everything of `class` starts with.
    pub fn class_property(&self, class: Option<&str>, name: &str) -> Option<&str> {
        let class = class.filter(|_| self.has_classes)?;
        self.defined()?.classes.get(class)?.get(name).map(String::as_str).filter(|value| !value.is_empty())
    }

    /// Why the project could not be read, if it was needed.
    pub fn warning(&self) -> Option<String> {
        self.defined.get()?.as_ref().err().map(|error| format!("left out the project's custom types: {error:#}"))
    }
}

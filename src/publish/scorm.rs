//! The manifest of a SCORM 1.2 package. Each lesson is a SCO, with a score and saved answers of its own.

use super::xml::{Element, dependency, element, file, identifier, metadata};
use serde::Deserialize;
use tsify::Tsify;

const RUNTIME: &str = "runtime";

#[derive(Clone, Debug, Deserialize, Tsify)]
pub struct Unit {
    pub name: String,
    pub title: String,
    /// The address of its page in the package.
    pub page: String,
}

/// The package takes its first lesson's title. `shared` has the address of every file in the package that is not a page.
pub fn scorm_manifest(units: &[Unit], shared: &[String]) -> String {
    let title = units.first().map_or("", |unit| &unit.title);
    // Moodle keeps the students' records over an update only for the items whose identifiers stay.
    let id = |role: &str, unit: &Unit| identifier(&[role, &unit.name]);
    let items = units.iter().map(|unit| {
        element("item")
            .with("identifier", &id("item", unit))
            .with("identifierref", &id("resource", unit))
            .child(heading(&unit.title))
    });
    let resource = |identifier: &str, kind: &str| {
        element("resource")
            .with("identifier", identifier)
            .with("type", "webcontent")
            .with("adlcp:scormtype", kind)
    };
    let lessons = units.iter().map(|unit| {
        resource(&id("resource", unit), "sco")
            .with("href", &unit.page)
            .children([file(&unit.page), dependency(RUNTIME)])
    });
    let runtime = resource(RUNTIME, "asset").children(shared.iter().map(|address| file(address)));
    let course = element("organization").with("identifier", "course").child(heading(title)).children(items);
    element("manifest")
        .with("identifier", &identifier(&["scorm", title]))
        .with("xmlns", "http://www.imsproject.org/xsd/imscp_rootv1p1p2")
        .with("xmlns:adlcp", "http://www.adlnet.org/xsd/adlcp_rootv1p2")
        .child(metadata("ADL SCORM", "1.2"))
        .child(element("organizations").with("default", "course").child(course))
        .child(element("resources").children(lessons).child(runtime))
        .document()
}

/// The schema allows a title 200 characters.
fn heading(title: &str) -> Element {
    element("title").text(&title.chars().take(200).collect::<String>())
}

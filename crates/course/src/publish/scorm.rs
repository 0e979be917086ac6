//! The manifest of a SCORM 1.2 package. The whole package is one SCO, and so has one score: of several, a course
//! system may keep only the highest.

use super::xml::{Element, dependency, element, file, identifier, metadata};
use serde::Deserialize;
use tsify::Tsify;

const RUNTIME: &str = "runtime";

#[derive(Clone, Debug, Deserialize, Tsify)]
pub struct Sco {
    pub name: String,
    pub title: String,
    /// The address of the page that the course system launches.
    pub page: String,
}

/// `shared` has the address of every other file in the package.
pub fn scorm_manifest(sco: &Sco, shared: &[String]) -> String {
    let title = &sco.title;
    // Moodle keeps the students' records over an update only for the items whose identifiers stay.
    let id = |role: &str| identifier(&[role, &sco.name]);
    let item = element("item")
        .with("identifier", &id("item"))
        .with("identifierref", &id("resource"))
        .child(heading(title));
    let resource = |identifier: &str, kind: &str| {
        element("resource")
            .with("identifier", identifier)
            .with("type", "webcontent")
            .with("adlcp:scormtype", kind)
    };
    let lessons = resource(&id("resource"), "sco")
        .with("href", &sco.page)
        .children([file(&sco.page), dependency(RUNTIME)]);
    let runtime = resource(RUNTIME, "asset").children(shared.iter().map(|address| file(address)));
    let course = element("organization").with("identifier", "course").child(heading(title)).child(item);
    element("manifest")
        .with("identifier", &identifier(&["scorm", title]))
        .with("xmlns", "http://www.imsproject.org/xsd/imscp_rootv1p1p2")
        .with("xmlns:adlcp", "http://www.adlnet.org/xsd/adlcp_rootv1p2")
        .child(metadata("ADL SCORM", "1.2"))
        .child(element("organizations").with("default", "course").child(course))
        .child(element("resources").child(lessons).child(runtime))
        .document()
}

/// The schema allows a title 200 characters.
fn heading(title: &str) -> Element {
    element("title").text(&title.chars().take(200).collect::<String>())
}

//! Writes a WebAssembly module's JavaScript and types.
//!
//! wasm-bindgen's own command calls the same library, but first compiles a web server and a client for its test runner.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let [_, module, folder] = &std::env::args_os().collect::<Vec<_>>()[..] else {
        bail!("usage: foldlab-bindgen MODULE.wasm FOLDER");
    };
    Bindgen::new()
        .input_path(module)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .out_name("foldlab")
        .generate(folder)
}

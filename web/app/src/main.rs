//! The page. [`model`] holds its state, [`update`] changes it, and [`view`] shows it.

mod arguments;
mod checking;
mod component;
mod drafts;
mod editor;
mod examples;
mod history;
mod lane;
mod linking;
mod model;
mod navigation;
mod offsets;
mod relay;
mod share;
mod storage;
mod update;
mod view;

fn main() {
    yew::Renderer::<model::App>::new().render();
}

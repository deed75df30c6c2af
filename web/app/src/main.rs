//! The page. [`model`] holds its state, [`update`] changes it, and [`view`] shows it.

mod arguments;
mod building;
mod calling;
mod checking;
mod drafts;
mod editing;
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
mod study;
mod update;
mod view;

fn main() {
    yew::Renderer::<model::App>::new().render();
}

// A struct or a cell whose last field becomes a slice or a `dyn` value, behind each kind of pointer.
use std::cell::{Cell, Ref, RefCell, RefMut};
use std::rc::Rc;
use std::sync::{Arc, Mutex};

fn f(x: u8, y: u8) -> [u8; 7] {
    let shared = Rc::new(RefCell::new(Up(x)));
    let observers: Vec<Rc<RefCell<dyn Step>>> =
        vec![shared.clone(), Rc::new(RefCell::new(Down(y)))];
    let mut seen = 0;
    for observer in &observers {
        seen ^= observer.borrow_mut().step();
    }
    let locked: Arc<Mutex<dyn Step>> = Arc::new(Mutex::new(Down(x)));
    seen ^= locked.lock().unwrap().step();

    let mut packet = Tagged {
        tag: x,
        body: Tagged {
            tag: 1,
            body: [x, y, 3],
        },
    };
    let view: &mut Tagged<Tagged<[u8]>> = &mut packet;
    view.tag = y;
    view.body.body.reverse();
    let mut boxed: Box<Tagged<dyn Step>> = Box::new(Tagged {
        tag: 2,
        body: Up(y),
    });
    boxed.body.step();

    let cell = RefCell::new([x, y]);
    let mut items: RefMut<[u8]> = cell.borrow_mut();
    items[0] = 9;
    drop(items);
    let items: Ref<[u8]> = cell.borrow();
    let fixed = Cell::new([x, y]);
    let _: &Cell<[u8]> = &fixed;
    let own = shared.borrow().0;
    let tagged: &Tagged<[u8]> = &Tagged { tag: 0, body: [y] };
    [
        seen,
        own,
        packet.tag,
        packet.body.body[0],
        boxed.body.step(),
        items[0] ^ items[1],
        tagged.body[0],
    ]
}

struct Tagged<T: ?Sized> {
    tag: u8,
    body: T,
}

trait Step {
    fn step(&mut self) -> u8;
}

struct Up(u8);
struct Down(u8);

impl Step for Up {
    fn step(&mut self) -> u8 {
        self.0 = self.0.wrapping_add(1);
        self.0
    }
}

impl Step for Down {
    fn step(&mut self) -> u8 {
        self.0 /= 2;
        self.0
    }
}

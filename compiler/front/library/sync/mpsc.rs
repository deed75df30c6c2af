//! A channel on one thread. A wait for a message that no one else can send lasts forever.

use crate::cell::RefCell;
use crate::collections::VecDeque;
use crate::error::Error;
use crate::fmt::{self, Debug, Display, Formatter};
use crate::intrinsics::{alloc, drops_visibly, unspecified};
use crate::iter::flags::{LEAVES_TRACE, RESUMES};

struct Channel<T> {
    queue: VecDeque<T>,
    senders: usize,
    has_receiver: bool,
}

pub struct Sender<T>(&'static RefCell<Channel<T>>);
pub struct Receiver<T>(&'static RefCell<Channel<T>>);

pub fn channel<T>() -> (Sender<T>, Receiver<T>) {
    let shared = &*alloc(RefCell::new(Channel {
        queue: VecDeque::new(),
        senders: 1,
        has_receiver: true,
    }));
    (Sender(shared), Receiver(shared))
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct SendError<T>(pub T);
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RecvError;
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TryRecvError {
    Empty,
    Disconnected,
}

impl<T> Debug for SendError<T> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.debug_struct("SendError").finish_non_exhaustive()
    }
}

impl<T> Sender<T> {
    pub fn send(&self, message: T) -> Result<(), SendError<T>> {
        if !self.0.borrow().has_receiver {
            return Err(SendError(message));
        }
        self.0.borrow_mut().queue.push_back(message);
        Ok(())
    }
}
impl<T> Clone for Sender<T> {
    fn clone(&self) -> Self {
        self.0.borrow_mut().senders += 1;
        Sender(self.0)
    }
}
impl<T> Drop for Sender<T> {
    fn drop(&mut self) {
        self.0.borrow_mut().senders -= 1;
    }
}

impl<T> Receiver<T> {
    pub fn try_recv(&self) -> Result<T, TryRecvError> {
        let mut channel = self.0.borrow_mut();
        match channel.queue.pop_front() {
            Some(message) => Ok(message),
            None if channel.senders == 0 => Err(TryRecvError::Disconnected),
            None => Err(TryRecvError::Empty),
        }
    }
    pub fn recv(&self) -> Result<T, RecvError> {
        match self.try_recv() {
            Ok(message) => Ok(message),
            Err(TryRecvError::Disconnected) => Err(RecvError),
            Err(TryRecvError::Empty) => loop {},
        }
    }
    pub fn iter(&self) -> Iter<T> {
        Iter(self)
    }
    pub fn try_iter(&self) -> TryIter<T> {
        TryIter(self)
    }
}
impl<T> Drop for Receiver<T> {
    fn drop(&mut self) {
        self.0.borrow_mut().has_receiver = false;
        let unread = crate::mem::take(&mut self.0.borrow_mut().queue);
        if drops_visibly::<T>() && !unread.is_empty() {
            unspecified("when a channel drops the messages that were not received");
        }
    }
}

pub struct Iter<'a, T>(&'a Receiver<T>);
pub struct TryIter<'a, T>(&'a Receiver<T>);
pub struct IntoIter<T>(Receiver<T>);

impl<T> Iterator for Iter<T> {
    type Item = T;
    const FLAGS: u16 = LEAVES_TRACE | RESUMES;
    fn next(&mut self) -> Option<T> {
        self.0.recv().ok()
    }
}
impl<T> Iterator for TryIter<T> {
    type Item = T;
    const FLAGS: u16 = LEAVES_TRACE | RESUMES;
    fn next(&mut self) -> Option<T> {
        self.0.try_recv().ok()
    }
}
impl<T> Iterator for IntoIter<T> {
    type Item = T;
    const FLAGS: u16 = LEAVES_TRACE | RESUMES;
    fn next(&mut self) -> Option<T> {
        self.0.recv().ok()
    }
}

impl<T> IntoIterator for Receiver<T> {
    type Item = T;
    type IntoIter = IntoIter<T>;
    fn into_iter(self) -> IntoIter<T> {
        IntoIter(self)
    }
}
impl<T> IntoIterator for &Receiver<T> {
    type Item = T;
    type IntoIter = Iter<T>;
    fn into_iter(self) -> Iter<T> {
        self.iter()
    }
}

impl<T> Error for SendError<T> {}
impl<T> Display for SendError<T> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.pad("sending on a closed channel")
    }
}
impl Error for RecvError {}
impl Display for RecvError {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.pad("receiving on a closed channel")
    }
}
impl Error for TryRecvError {}
impl Display for TryRecvError {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.pad(match self {
            TryRecvError::Empty => "receiving on an empty channel",
            TryRecvError::Disconnected => "receiving on a closed channel",
        })
    }
}

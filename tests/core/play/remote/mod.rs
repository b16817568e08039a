mod faults;
mod invitations;
mod playing;
mod random;
mod towns;

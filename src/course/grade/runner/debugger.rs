//! Connecting a JVM to the tracer that debugs it.
//!
//! Anyone connected to a JVM's debug port can run code in it, so the JVM never listens. It connects to
//! heapstep, and so does the tracer, which has to send a secret. heapstep then stops listening, and relays
//! bytes between the two.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, Shutdown, TcpListener, TcpStream};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

const HANDSHAKE: &[u8] = b"JDWP-Handshake";
const ANSWERING: Duration = Duration::from_secs(5);

pub struct Relay {
    listener: TcpListener,
    port: u16,
    secret: String,
}

impl Relay {
    pub fn open() -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
        listener.set_nonblocking(true)?;
        // `RandomState` is seeded by the system's secure generator, so this hash cannot be guessed.
        let secret = format!("{:x}", RandomState::new().hash_one("secret"));
        Ok(Self { port: listener.local_addr()?.port(), listener, secret })
    }

    pub fn port(&self) -> u16 {
        self.port
    }

    /// The secret goes in the environment, because other users can read a program's arguments.
    pub fn variables(&self) -> [(&'static str, String); 3] {
        let agent = "-agentlib:jdwp=transport=dt_socket,server=n,suspend=n";
        [
            ("JDK_JAVA_OPTIONS", format!("{agent},address=127.0.0.1:{}", self.port)),
            ("HEAPSTEP_PORT", self.port.to_string()),
            ("HEAPSTEP_SECRET", self.secret.clone()),
        ]
    }

    /// Relays on a background thread, which stops waiting for connections once the returned sender is
    /// dropped. A failure closes the connections, and the driver then reports it.
    pub fn serve(self) -> Sender<()> {
        let (wanted, dropped) = mpsc::channel();
        thread::spawn(move || -> io::Result<()> {
            // The tracer runs inside the JVM, which waits for the handshake, so the JVM connects first.
            let machine = self.accept(HANDSHAKE, HANDSHAKE, &dropped)?;
            let tracer = self.accept(b"", self.secret.as_bytes(), &dropped)?;
            drop(self);
            thread::scope(|scope| {
                for (mut from, mut to) in [(&machine, &tracer), (&tracer, &machine)] {
                    scope
                        .spawn(move || (io::copy(&mut from, &mut to), to.shutdown(Shutdown::Both)));
                }
            });
            Ok(())
        });
        wanted
    }

    /// Accepts connections until one answers `greeting` with `reply`, or the sender of `dropped` is gone.
    fn accept(
        &self,
        greeting: &[u8],
        reply: &[u8],
        dropped: &Receiver<()>,
    ) -> io::Result<TcpStream> {
        let greet = |mut stream: TcpStream| -> io::Result<TcpStream> {
            let mut heard = vec![0; reply.len()];
            stream.set_nonblocking(false)?;
            stream.set_nodelay(true)?;
            stream.set_read_timeout(Some(ANSWERING))?;
            stream.write_all(greeting)?;
            stream.read_exact(&mut heard)?;
            stream.set_read_timeout(None)?;
            if heard == reply { Ok(stream) } else { Err(io::ErrorKind::InvalidData.into()) }
        };
        let is_wanted =
            || dropped.recv_timeout(Duration::from_millis(2)) == Err(RecvTimeoutError::Timeout);
        loop {
            match self.listener.accept().and_then(|(stream, _)| greet(stream)) {
                Err(_) if is_wanted() => {}
                outcome => return outcome,
            }
        }
    }
}

//! Reads a `postgres://` URL, and decides on TLS.

use std::env;
use std::net::IpAddr;

use flow_runtime::BoxError;
use percent_encoding::percent_decode_str;
use rustls::RootCertStore;
use rustls::pki_types::CertificateDer;
use rustls::pki_types::pem::PemObject;
use rustls_platform_verifier::BuilderVerifierExt;
use tokio_postgres::Config;
use tokio_postgres::config::{Host, SslMode};
use tokio_postgres_rustls::MakeRustlsConnect;

pub(super) struct Address {
    pub(super) config: Config,
    /// A file of the authorities to trust, in place of the system's.
    roots: Option<String>,
}

impl Address {
    /// No error repeats any part of `url` that could be a piece of a password.
    pub(super) fn parse(url: &str) -> Result<Self, String> {
        let (base, query) = url.split_once('?').unwrap_or((url, ""));
        if query.contains('@') || base.matches('@').count() > 1 {
            return Err("write `@` as `%40` and `?` as `%3F` in its names and password".into());
        }
        // The driver knows neither `sslrootcert` nor the modes that verify.
        let (mut mode, mut roots, mut others) = (None, None, Vec::new());
        for parameter in query.split('&').filter(|parameter| !parameter.is_empty()) {
            match parameter.split_once('=') {
                Some(("sslmode", name)) => mode = Some(ssl_mode(name)?),
                Some(("sslrootcert", "system")) => roots = None,
                Some(("sslrootcert", path)) => {
                    roots = Some(percent_decode_str(path).decode_utf8_lossy().into_owned());
                }
                _ => others.push(parameter),
            }
        }
        let mut config =
            format!("{base}?{}", others.join("&")).parse::<Config>().map_err(|error| {
                match std::error::Error::source(&error) {
                    Some(cause) if !query.contains("password=") => cause.to_string(),
                    _ => "one of its parameters is unknown or wrong".to_owned(),
                }
            })?;
        if config.get_hosts().is_empty() && config.get_hostaddrs().is_empty() {
            return Err("it names no host".into());
        }
        if let (None, Ok(password)) = (config.get_password(), env::var("PGPASSWORD")) {
            config.password(password);
        }
        if config.get_application_name().is_none() {
            config.application_name("flow");
        }
        let is_plain = is_local(&config) && roots.is_none();
        config.ssl_mode(mode.unwrap_or(if is_plain { SslMode::Disable } else { SslMode::Require }));
        Ok(Self { config, roots })
    }

    /// The database and its servers, without the password.
    pub(super) fn place(&self) -> String {
        let ports = self.config.get_ports();
        let names = self.config.get_hosts().iter().map(|host| match host {
            Host::Tcp(name) => name.clone(),
            #[cfg(unix)]
            Host::Unix(folder) => folder.display().to_string(),
        });
        let mut names: Vec<_> = names.collect();
        if names.is_empty() {
            names.extend(self.config.get_hostaddrs().iter().map(IpAddr::to_string));
        }
        let servers = names.iter().enumerate().map(|(index, name)| {
            format!("{name}:{}", ports.get(index).or(ports.first()).unwrap_or(&5432))
        });
        let servers = servers.collect::<Vec<_>>().join(", ");
        match self.config.get_dbname() {
            Some(database) => format!("database `{database}` at {servers}"),
            None => format!("the database at {servers}"),
        }
    }

    /// Whenever TLS is used, the server's certificate and name are verified.
    pub(super) fn tls(&self) -> Result<MakeRustlsConnect, BoxError> {
        let builder = crate::tls::builder()?;
        let builder = match (&self.roots, self.config.get_ssl_mode()) {
            // A machine that needs no certificates may have none.
            (_, SslMode::Disable) => builder.with_root_certificates(RootCertStore::empty()),
            (None, _) => builder.with_platform_verifier()?,
            (Some(path), _) => builder.with_root_certificates(
                read_roots(path).map_err(|error| format!("`sslrootcert` `{path}`: {error}"))?,
            ),
        };
        let mut config = builder.with_no_client_auth();
        config.alpn_protocols = vec![b"postgresql".to_vec()];
        Ok(MakeRustlsConnect::new(config))
    }
}

fn ssl_mode(name: &str) -> Result<SslMode, String> {
    match name {
        "disable" => Ok(SslMode::Disable),
        "prefer" => Ok(SslMode::Prefer),
        "require" | "verify-ca" | "verify-full" => Ok(SslMode::Require),
        _ => Err("`sslmode` is not disable, prefer, require, verify-ca or verify-full".into()),
    }
}

fn is_local(config: &Config) -> bool {
    let is_local = |host: &Host| match host {
        Host::Tcp(name) => {
            name == "localhost" || name.parse().is_ok_and(|it: IpAddr| it.is_loopback())
        }
        #[cfg(unix)]
        Host::Unix(_) => true,
    };
    config.get_hosts().iter().all(is_local)
        && config.get_hostaddrs().iter().all(IpAddr::is_loopback)
}

fn read_roots(path: &str) -> Result<RootCertStore, BoxError> {
    let mut roots = RootCertStore::empty();
    for certificate in CertificateDer::pem_file_iter(path)? {
        roots.add(certificate?)?;
    }
    if roots.is_empty() {
        return Err("it holds no certificate".into());
    }
    Ok(roots)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn mode(url: &str) -> SslMode {
        Address::parse(url).unwrap().config.get_ssl_mode()
    }

    #[test]
    fn only_a_local_server_goes_without_tls_by_default() {
        assert_eq!(mode("postgres://localhost/runs"), SslMode::Disable);
        assert_eq!(mode("postgres://[::1]:6543/runs"), SslMode::Disable);
        assert_eq!(mode("postgres://localhost/runs?sslrootcert=ca.pem"), SslMode::Require);
        assert_eq!(mode("postgres://db.example/runs"), SslMode::Require);
        assert_eq!(mode("postgres://localhost,db.example/runs"), SslMode::Require);
        assert_eq!(mode("postgres://localhost/runs?hostaddr=192.0.2.1"), SslMode::Require);
        assert_eq!(mode("postgres://db.example/runs?sslmode=disable"), SslMode::Disable);
    }

    #[test]
    fn a_wrong_url_gives_away_no_part_of_its_password() {
        for url in [
            "postgres://app:hush@hush@localhost/runs",
            "postgres://app:hush?hush@localhost/runs",
            "postgres://app:hush@localhost:port/runs",
            "postgres://app:hush/runs",
            "postgres://localhost/runs?password=hush@hush",
            "postgres://localhost/runs?password=hush&hush=hush",
        ] {
            let error = Address::parse(url).err().expect(url);
            assert!(!error.contains("hush"), "{error}");
        }
    }
}

import { sign } from 'node:crypto'
import forge from 'node-forge'

const { asn1, pki } = forge

/**
 * Signs with an RSA key, and gives the certificate as PEM. Forge's own `sign` does the arithmetic in JavaScript,
 * which holds up the process.
 */
export function signCertificate(certificate: forge.pki.Certificate, privateKey: string): string {
  certificate.signatureOid = certificate.siginfo.algorithmOid = pki.oids.sha256WithRSAEncryption as string
  // The first of a certificate's three parts is the one that is signed: RFC 5280, section 4.1.
  const [signed] = pki.certificateToAsn1(certificate).value as [forge.asn1.Asn1]
  const bytes = Buffer.from(asn1.toDer(signed).getBytes(), 'latin1')
  certificate.signature = sign('sha256', bytes, privateKey).toString('latin1')
  return pki.certificateToPem(certificate)
}

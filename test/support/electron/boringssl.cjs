// Takes from Node's crypto what Electron's lacks, since that is built on BoringSSL. Sources: issues 24812
// (digests), 32535 (curves) and 16195 (ciphers) of electron/electron, and nodejs/node pull request 60374.
const crypto = require('node:crypto')

const DIGESTS = /^(rsa-)?(md5|sha-?(1|224|256|384|512))$/i
const CIPHERS = /^aes-(128|192|256)-(cbc|ctr|ecb|gcm)$/i
const CURVES = /^(prime256v1|secp(224|384|521)r1|P-(224|256|384|521))$/
const KEY_TYPES = /^(rsa|ec|ed25519|x25519)$/

function restrict(names, allowed, pick = (first) => first) {
  for (const name of names) {
    const original = crypto[name]
    crypto[name] = (...args) => {
      const asked = pick(...args)
      if (asked && !allowed.test(asked)) throw new Error(`Electron has no ${asked}: crypto.${name}`)
      return original(...args)
    }
  }
}

restrict(
  ['createHash', 'createHmac', 'hash', 'hkdf', 'hkdfSync', 'createSign', 'createVerify', 'sign', 'verify'],
  DIGESTS,
)
restrict(['pbkdf2', 'pbkdf2Sync'], DIGESTS, (...args) => args[4])
restrict(['createCipheriv', 'createDecipheriv'], CIPHERS)
restrict(['createECDH'], CURVES)
restrict(['generateKeyPairSync'], KEY_TYPES)
restrict(['generateKeyPairSync'], CURVES, (_type, options) => options?.namedCurve)
require('node:module').syncBuiltinESMExports()

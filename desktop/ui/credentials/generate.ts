/** A name made of these words alone is the app's own. Any other word may name a service that issues the key. */
const OWN_WORDS = new Set(
  `SECRET KEY SALT PEPPER BASE SESSION JWT AUTH NEXTAUTH NEXT NUXT BETTER COOKIE CSRF CRON APP ADMIN PAYLOAD
  DJANGO FLASK ENCRYPTION SIGNING HMAC HASH TOKEN ACCESS REFRESH RESET PASSWORD PREVIEW REVALIDATE`.split(
    /\s+/,
  ),
)

/** Whether any random value will do for this name. */
export function canGenerate(name: string): boolean {
  const upper = name.toUpperCase()
  const isSecret = /SECRET|KEY|SALT|PEPPER|SESSION_PASSWORD/.test(upper) && !upper.includes('ACCESS_KEY')
  return isSecret && upper.split('_').every((word) => OWN_WORDS.has(word))
}

/** 256 random bits. */
export function generateValue(name: string): string {
  const bytes = crypto.getRandomValues(new Uint8Array(32))
  // Laravel takes no other form.
  if (name === 'APP_KEY') return `base64:${btoa(String.fromCharCode(...bytes))}`
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('')
}

export * from '../../base/login-path.ts'

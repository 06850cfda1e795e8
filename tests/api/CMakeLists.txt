freebody_tests(api USES freebody::freebody)
